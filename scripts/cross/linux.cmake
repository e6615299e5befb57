# For any Linux whose C library is as new as this one's. Everything else is compiled in.
set(CMAKE_C_COMPILER gcc)
set(CMAKE_EXE_LINKER_FLAGS_INIT -s)
set(CMAKE_MODULE_LINKER_FLAGS_INIT -s)
set(SPAR_ANY_LINUX ON)
