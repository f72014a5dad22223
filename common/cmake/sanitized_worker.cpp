// The sanitizers' settings for workers. They are compiled in, since the sandbox passes no
// environment on.

// NOLINTNEXTLINE(bugprone-reserved-identifier): the sanitizer looks for this name.
extern "C" const char* __asan_default_options() {
  return
      // An answer that crashes must end by its signal, as in any other build.
      "handle_segv=0:handle_sigbus=0:handle_sigfpe=0:allocator_may_return_null=1:"
      // The workers and LLVM set up signal stacks of their own, which it would try to unmap.
      "use_sigaltstack=0:"
      // Drivers and LLVM free little, and the search needs ptrace, which the sandbox denies.
      "detect_leaks=0:"
      // The recorder may be preloaded.
      "verify_asan_link_order=0:"
      // Freed memory that is held back counts against the worker's limit.
      "quarantine_size_mb=16";
}
