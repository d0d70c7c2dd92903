@echo off
rem Runs the blob2sql command on Windows.
setlocal
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
"%java%" -Xmx512m -XX:+UseParallelGC -XX:+ExitOnOutOfMemoryError --sun-misc-unsafe-memory-access=allow %JAVA_OPTS% -jar "%~dp0blob2sql-cli.jar" %*
exit /b %ERRORLEVEL%
