# Fails if a script does not parse, or holds what Windows PowerShell 5.1 cannot read.
param([string]$Path)
$tokens = $faults = $null
$null = [Management.Automation.Language.Parser]::ParseFile($Path, [ref]$tokens, [ref]$faults)
$newer = 'AndAnd', 'OrOr', 'QuestionMark', 'QuestionQuestion', 'QuestionQuestionEquals', 'QuestionDot', 'QuestionLBracket'
$found = @($faults | ForEach-Object { "line $($_.Extent.StartLineNumber): $($_.Message)" })
$found += @($tokens | Where-Object { "$($_.Kind)" -in $newer -or $_.Text -match '[^\x00-\x7f]' } |
    ForEach-Object { "line $($_.Extent.StartLineNumber): 5.1 cannot read $($_.Text)" })
$found | ForEach-Object { [Console]::Error.WriteLine("$Path $_") }
exit $found.Count
