@echo off
setlocal
rem Prefer the py launcher: "python" may be only a shortcut to the Microsoft Store.
set "python=py -3"
%python% --version >nul 2>&1 || set "python=python"
%python% --version >nul 2>&1 || goto no_python

%python% "%~dp0launch.py" %*
set "status=%errorlevel%"
rem After a double click, the window would close before the error could be read.
if not "%status%"=="0" pause >&2
exit /b %status%

:no_python
echo Chalkstep needs Python. Install it from https://www.python.org and try again. >&2
pause >&2
exit /b 1
