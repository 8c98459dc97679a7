@echo off
rem Installs Sign Tutor with no network. The one optional argument is the folder to install into.
py -$python "%~dp0install.py" %*
if errorlevel 1 echo This bundle is for $needs.
pause
