# What `cmake --install` writes. docs/install.md shows the layout.

include(GNUInstallDirs)
set(gpulab_programs ${CMAKE_INSTALL_LIBEXECDIR}/gpulab)
set(gpulab_kit ${CMAKE_INSTALL_DATADIR}/gpulab)

# The program lies beside its workers, as in a build folder, and the PATH gets a link to it.
get_target_property(workers gpulab_workers MANUALLY_ADDED_DEPENDENCIES)
set_target_properties(${workers} PROPERTIES INSTALL_RPATH $ORIGIN INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS gpulab ${workers} DESTINATION ${gpulab_programs})

# Relative, so that the prefix can move.
function(gpulab_install_link folder name target)
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE start)
  cmake_path(ABSOLUTE_PATH target BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  cmake_path(RELATIVE_PATH target BASE_DIRECTORY ${start})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
  file(CREATE_LINK ${target} ${PROJECT_BINARY_DIR}/links/${name} SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/links/${name} DESTINATION ${folder})
endfunction()
gpulab_install_link(${CMAKE_INSTALL_BINDIR} gpulab ${gpulab_programs}/gpulab)
gpulab_install_link(${gpulab_programs} kit ${gpulab_kit})

# The program knows which files hold no answers, and refuses a stub that is filled in. So the kit
# is the one that it packs for an autograder, with the manual and what it needs to pack another.
set(staging ${PROJECT_BINARY_DIR}/staging)
install(CODE "
  file(REMOVE_RECURSE [[${staging}]])
  execute_process(COMMAND [[${CMAKE_COMMAND}]] -E env --unset=GPULAB_ROOT
    [[$<TARGET_FILE:gpulab>]] gradescope --labs none --out [[${staging}/kit.zip]]
    OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  # By a relative name: outside a UTF-8 locale CMake unpacks nothing from a path with accents.
  execute_process(COMMAND [[${CMAKE_COMMAND}]] -E tar xf kit.zip --touch
    WORKING_DIRECTORY [[${staging}]] COMMAND_ERROR_IS_FATAL ANY)")
install(DIRECTORY ${staging}/kit/ DESTINATION ${gpulab_kit} MESSAGE_NEVER)
install(CODE "file(REMOVE_RECURSE [[${staging}]])")
install(DIRECTORY docs DESTINATION ${gpulab_kit} MESSAGE_NEVER
  FILES_MATCHING REGEX "\\.(md|jpg|png|svg)$")
install(FILES grader/deploy/handout/exam-readme.md grader/deploy/handout/students-readme.md
  DESTINATION ${gpulab_kit}/grader/deploy/handout)
install(DIRECTORY grader/authoring/scaffold DESTINATION ${gpulab_kit}/grader/authoring MESSAGE_NEVER)
install(DIRECTORY grader/deploy/handout/editor grader/deploy/handout/workflows
  DESTINATION ${gpulab_kit}/grader/deploy/handout)
install(PROGRAMS grader/deploy/gradescope/setup.sh grader/deploy/gradescope/run_autograder
  DESTINATION ${gpulab_kit}/grader/deploy/gradescope)

install(FILES common/cli/completion.bash
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME gpulab)

include(${CMAKE_CURRENT_LIST_DIR}/Package.cmake)
