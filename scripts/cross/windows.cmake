set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# C99's printf, and a longjmp that does not walk the stack, since Lua makes one for each wait.
set(CMAKE_C_FLAGS_INIT "-D__USE_MINGW_ANSI_STDIO -D__USE_MINGW_SETJMP_NON_SEH")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -s")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "-static -s")
