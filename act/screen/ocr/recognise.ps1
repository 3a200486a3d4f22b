# Reads a PNG as base64 from standard input, and prints each word as left, top, width, height and text.
$ErrorActionPreference = 'Stop'
Add-Type -AssemblyName System.Runtime.WindowsRuntime
$null = [Windows.Media.Ocr.OcrEngine, Windows.Foundation, ContentType = WindowsRuntime]
$null = [Windows.Graphics.Imaging.BitmapDecoder, Windows.Foundation, ContentType = WindowsRuntime]

$asTask = [System.WindowsRuntimeSystemExtensions].GetMethods() |
    Where-Object { $_.Name -eq 'AsTask' -and $_.GetParameters().Count -eq 1 -and
        $_.GetParameters()[0].ParameterType.Name -eq 'IAsyncOperation`1' }
function Wait-Result($operation, $type) { $asTask.MakeGenericMethod($type).Invoke($null, @($operation)).Result }

$png = [IO.MemoryStream]::new([Convert]::FromBase64String([Console]::In.ReadToEnd()))
$stream = [IO.WindowsRuntimeStreamExtensions]::AsRandomAccessStream($png)
$decoder = Wait-Result ([Windows.Graphics.Imaging.BitmapDecoder]::CreateAsync($stream)) ([Windows.Graphics.Imaging.BitmapDecoder])
$bitmap = Wait-Result $decoder.GetSoftwareBitmapAsync() ([Windows.Graphics.Imaging.SoftwareBitmap])
$engine = [Windows.Media.Ocr.OcrEngine]::TryCreateFromUserProfileLanguages()
if (-not $engine) { # none of the user's own languages has OCR
    $engine = [Windows.Media.Ocr.OcrEngine]::TryCreateFromLanguage(@([Windows.Media.Ocr.OcrEngine]::AvailableRecognizerLanguages)[0])
}
$result = Wait-Result $engine.RecognizeAsync($bitmap) ([Windows.Media.Ocr.OcrResult])

[Console]::OutputEncoding = [Text.UTF8Encoding]::new($false)
foreach ($line in $result.Lines) {
    foreach ($word in $line.Words) {
        $box = $word.BoundingRect
        ([int]$box.X, [int]$box.Y, [int]$box.Width, [int]$box.Height, $word.Text) -join "`t"
    }
}
