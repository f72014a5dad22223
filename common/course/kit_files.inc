# // Which files are the kit's sources, by name. This is both sh for the launcher and C++.
# // Files are picked by what they are, so that a stray kernel is never handed out.
source_names="CMakeLists.txt *.bash *.cmake *.cpp *.css *.gpu.toml *.h *.hpp *.in *.inc *.js";
# // Hidden files, and the folders that hold answers.
skipped_names=".* example-class perf scaffold tests";
