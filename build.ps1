# Builds bin\jarvis.exe after installing what is missing. Verbs: run [ARGS], test [quick] [ARGS], lint, package
if (-not (Get-Command go -ErrorAction SilentlyContinue)) {
    [Console]::Error.WriteLine('Jarvis is built with Go; get it from https://go.dev/dl and run this again.')
    exit 1
}
$setup = Join-Path (Join-Path $PSScriptRoot '.build') 'setup.exe'
$callersCgo = $env:CGO_ENABLED
try {
    $env:CGO_ENABLED = '0'
    & go -C $PSScriptRoot build -o $setup ./installer/cmd/setup
} finally {
    $env:CGO_ENABLED = $callersCgo
}
if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }

# Windows PowerShell 5.1 drops the quotes inside an argument, so the arguments travel in the environment.
try {
    $env:JARVIS_SETUP_ARGUMENTS = ConvertTo-Json -Compress -InputObject @($args | ForEach-Object { "$_" })
    if ($MyInvocation.ExpectingInput) { $input | & $setup } else { & $setup }
} finally {
    $env:JARVIS_SETUP_ARGUMENTS = $null
}
exit $LASTEXITCODE
