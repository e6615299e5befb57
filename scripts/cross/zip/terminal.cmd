@echo off
rem Opens a Command Prompt in which `spar` works, in your documents or in a folder that is dropped on this file.
set "PATH=%~dp0;%PATH%"
cd /d "%USERPROFILE%"
cd Documents 2>nul
if not "%~1"=="" cd /d "%~1"
echo Type spar --help for the commands.
cmd /k
