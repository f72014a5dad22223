#include "workers/simulator/front/macro_watch.hpp"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Preprocessor.h>

#include <set>

namespace gpulab::simulator {
namespace {

using clang::SourceLocation;

/// Whether compilers or devices may disagree on whether this macro is defined.
bool is_compilers_own(llvm::StringRef name) {
  constexpr std::array<llvm::StringRef, 10> same_everywhere{"__OPENCL_VERSION__",
                                                            "__OPENCL_C_VERSION__",
                                                            "__cplusplus",
                                                            "__LINE__",
                                                            "__FILE__",
                                                            "__ENDIAN_LITTLE__",
                                                            "__kernel_exec",
                                                            "__COUNTER__",
                                                            "_Pragma",
                                                            "__FAST_RELAXED_MATH__"};
  constexpr std::array<llvm::StringRef, 7> prefixes{
      "_", "cl_", "cles_", "POCL", "FP_FAST_FMA", "CL_VERSION_2", "CL_VERSION_3"};
  return !llvm::is_contained(same_everywhere, name) &&
         llvm::any_of(prefixes, [&](llvm::StringRef prefix) { return name.starts_with(prefix); });
}

/// A line that starts with #, as it is written.
struct Directive {
  unsigned start = 0;
  unsigned end = 0;
  /// Its name first.
  std::vector<clang::Token> words;
};

class MacroWatch : public clang::PPCallbacks {
 public:
  MacroWatch(clang::Preprocessor& preprocessor, Build& build, const GiveUp& give_up)
      : preprocessor_(preprocessor),
        sources_(preprocessor.getSourceManager()),
        build_(build),
        give_up_(give_up) {}

  void count_token(SourceLocation place) {
    constexpr std::size_t most_tokens = 1'000'000;
    if (++tokens_ > most_tokens) {
      give_up_({.succeeded = false,
                .log = "answer.cl:" + std::to_string(line_at(place)) +
                       ":1: error: the macros expand to more than a million words\n",
                .kernels = {},
                .features = {}});
    }
  }

 private:
  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& definition,
                    clang::SourceRange /*range*/, const clang::MacroArgs* /*arguments*/) override {
    count_token(name.getLocation());
    const llvm::StringRef text = name.getIdentifierInfo()->getName();
    const SourceLocation spelled = sources_.getSpellingLoc(name.getLocation());
    const SourceLocation defined = definition.getMacroInfo()->getDefinitionLoc();
    // Every device has the version's macro, but each with its own value.
    if ((is_compilers_own(text) || text == "__OPENCL_VERSION__") && !text.starts_with("__asm") &&
        !text.starts_with("__inline") && sources_.isWrittenInMainFile(spelled) &&
        (defined.isInvalid() || !sources_.isWrittenInMainFile(defined))) {
      add_varying(text, name.getLocation());
    }
  }

  void If(SourceLocation place, clang::SourceRange /*condition*/,
          ConditionValueKind /*value*/) override {
    tested_.insert(place);
  }
  void Elif(SourceLocation place, clang::SourceRange /*condition*/, ConditionValueKind value,
            SourceLocation /*start*/) override {
    if (value != CVK_NotEvaluated) {
      tested_.insert(place);
    }
  }
  void Ifdef(SourceLocation place, const clang::Token& /*name*/,
             const clang::MacroDefinition& /*definition*/) override {
    tested_.insert(place);
  }
  void Ifndef(SourceLocation place, const clang::Token& /*name*/,
              const clang::MacroDefinition& /*definition*/) override {
    tested_.insert(place);
  }

  void SourceRangeSkipped(clang::SourceRange range, SourceLocation /*end*/) override {
    if (sources_.isWrittenInMainFile(range.getBegin())) {
      skipped_.emplace_back(sources_.getFileOffset(range.getBegin()),
                            sources_.getFileOffset(range.getEnd()));
    }
  }

  void EndOfMainFile() override {
    const std::vector<Directive> all = directives();
    std::set<std::string> own_macros;
    for (const Directive& directive : all) {
      if (directive.words.size() > 1 && spelling(directive.words[0]) == "define") {
        own_macros.insert(spelling(directive.words[1]));
      }
    }
    for (const Directive& directive : all) {
      const std::string name = directive.words.empty() ? "" : spelling(directive.words[0]);
      if (!name.starts_with("if") && !name.starts_with("el") && name != "endif") {
        continue;
      }
      skipped_.emplace_back(directive.start, directive.end);
      for (const clang::Token& word : directive.words) {
        if (tested_.contains(directive.words[0].getLocation()) &&
            is_compilers_own(spelling(word)) && !own_macros.contains(spelling(word))) {
          add_varying(spelling(word), word.getLocation());
        }
      }
    }
    blank_out_skipped();
  }

  [[nodiscard]] std::vector<Directive> directives() const {
    const clang::FileID file = sources_.getMainFileID();
    clang::Lexer lexer(file, sources_.getBufferOrFake(file), sources_, preprocessor_.getLangOpts());
    std::vector<Directive> found;
    bool inside = false;
    clang::Token token;
    for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token)) {
      const unsigned offset = sources_.getFileOffset(token.getLocation());
      if (token.isAtStartOfLine()) {
        inside = token.is(clang::tok::hash);
        if (inside) {
          found.push_back({offset, offset + token.getLength(), {}});
        }
      } else if (inside) {
        found.back().end = offset + token.getLength();
        if (token.is(clang::tok::raw_identifier)) {
          found.back().words.push_back(token);
        }
      }
    }
    return found;
  }

  void blank_out_skipped() {
    if (skipped_.empty()) {
      return;
    }
    std::string& text = build_.settled_source;
    text = sources_.getBufferData(sources_.getMainFileID());
    std::sort(skipped_.begin(), skipped_.end());
    std::size_t place = 0;
    for (const auto& [start, end] : skipped_) {
      for (place = std::max<std::size_t>(place, start); place < end; ++place) {
        text[place] = text[place] == '\n' ? '\n' : ' ';
      }
    }
  }

  void add_varying(llvm::StringRef name, SourceLocation place) {
    if (varying_.insert(name.str()).second) {
      build_.features.push_back({Feature::Kind::varying_macro, name.str(), line_at(place)});
    }
  }

  [[nodiscard]] std::string spelling(const clang::Token& token) const {
    return preprocessor_.getSpelling(token);
  }
  [[nodiscard]] int line_at(SourceLocation place) const {
    return static_cast<int>(sources_.getExpansionLineNumber(place));
  }

  clang::Preprocessor& preprocessor_;
  const clang::SourceManager& sources_;
  Build& build_;
  const GiveUp& give_up_;
  std::size_t tokens_ = 0;
  std::set<SourceLocation> tested_;
  std::set<std::string> varying_;
  std::vector<std::pair<unsigned, unsigned>> skipped_;
};

}  // namespace

void watch_macros(clang::Preprocessor& preprocessor, Build& build, const GiveUp& give_up) {
  auto watch = std::make_unique<MacroWatch>(preprocessor, build, give_up);
  preprocessor.setTokenWatcher([counter = watch.get()](const clang::Token& token) {
    counter->count_token(token.getLocation());
  });
  preprocessor.addPPCallbacks(std::move(watch));
}

}  // namespace gpulab::simulator
