cmake_minimum_required(VERSION 3.18)
project(game C)
find_package(spar 0.3 REQUIRED)
add_executable(game game.c)
target_link_libraries(game PRIVATE spar::static) # or spar::spar, for the shared library
