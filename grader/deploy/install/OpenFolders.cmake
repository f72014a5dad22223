# CPack runs this before it packs. Folders would otherwise carry the umask of the package's maker.
execute_process(COMMAND chmod -R go=rX ${CPACK_TEMPORARY_DIRECTORY} COMMAND_ERROR_IS_FATAL ANY)
