@echo off
rem Opens a Command Prompt in which `spar` works, in your documents or in a folder that is dropped on this file.
set "PATH=%~dp0;%PATH%"
cd /d "%USERPROFILE%"
cd Documents 2>nul
rem OneDrive moves the documents, and New project follows them. The call expands the variables in the path.
set "SPAR_FOLDERS=HKCU\Software\Microsoft\Windows\CurrentVersion\Explorer\User Shell Folders"
for /f "tokens=1,2,*" %%a in ('reg query "%SPAR_FOLDERS%" /v Personal') do if "%%a"=="Personal" call cd /d "%%c"
set "SPAR_FOLDERS="
if not "%~1"=="" cd /d "%~1"
echo Type spar --help for the commands.
cmd /k
