@echo off
rem Double-click to install and start voicegame on Windows.
setlocal
title voicegame
set "VOICEGAME_LAUNCHER=1"
set "STATUS=2"

set "WORDS=The game is still inside its zip file. Extract all of it, then open this file again."
if not exist "%~dp0run.py" goto fail

set "WORDS=The game needs Python. Install it from python.org, then open this file again."
set "PYTHON="
for %%P in ("py -3.13" "py -3.12" "py -3.11" "py -3.15" "py -3.14" "python" "py -3") do call :try %%P
if not defined PYTHON goto fail

call %PYTHON% "%~dp0run.py" %*
set "STATUS=%ERRORLEVEL%"
if "%STATUS%"=="0" exit /b 0
if "%STATUS%"=="130" exit /b 0
set "WORDS=The game stopped with an error, which is in this window."

:fail
set "WORDS=%WORDS% Press any key to close."
echo %WORDS%
powershell -NoProfile -Command "Add-Type -AssemblyName System.Speech; (New-Object System.Speech.Synthesis.SpeechSynthesizer).Speak($env:WORDS)"
pause >nul
exit /b %STATUS%

:try
rem It is really run, because a "python" on the path may be only a link to the Microsoft Store.
if defined PYTHON exit /b
call %~1 -c "import sys; sys.exit(sys.hexversion < 0x030B0000)" <nul >nul 2>nul
if "%ERRORLEVEL%"=="0" set "PYTHON=%~1"
exit /b
