package system

import (
	"bytes"
	"context"
	"os/exec"
	"strings"
	"time"

	"jarvis/internal/base/child"
)

// trackScript asks for the session that the system's own media controls show. Only WinRT has that.
const trackScript = `
$ErrorActionPreference = 'Stop'
[Console]::OutputEncoding = [Text.Encoding]::UTF8
Add-Type -AssemblyName System.Runtime.WindowsRuntime
$asTask = [WindowsRuntimeSystemExtensions].GetMethods() |
  Where-Object { $_.Name -eq 'AsTask' -and $_.GetParameters().Count -eq 1 -and
    $_.GetParameters()[0].ParameterType.Name -like 'IAsyncOperation?1' }
function Await($operation, $type) { $asTask.MakeGenericMethod($type).Invoke($null, @($operation)).Result }
$manager = [Windows.Media.Control.GlobalSystemMediaTransportControlsSessionManager, Windows.Media.Control, ContentType = WindowsRuntime]
$session = (Await $manager::RequestAsync() $manager).GetCurrentSession()
if ($session) {
  $track = Await $session.TryGetMediaPropertiesAsync() ([Windows.Media.Control.GlobalSystemMediaTransportControlsSessionMediaProperties])
  @($session.GetPlaybackInfo().PlaybackStatus, $track.Title, $track.Artist, $track.AlbumTitle) -join [char]9
}`

func currentTrack(ctx context.Context) (track, error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	var out bytes.Buffer
	cmd := exec.Command("powershell.exe", "-NoProfile", "-NonInteractive", "-Command", trackScript)
	cmd.Stdout = &out
	if err := child.Run(ctx, cmd); err != nil {
		return track{}, replies.Say("track.unknown").Because(err).Err()
	}
	fields := append(strings.Split(strings.Trim(out.String(), "\ufeff\r\n"), "\t"), "", "", "")
	return track{isPaused: fields[0] != "Playing", title: fields[1], artist: fields[2], album: fields[3]}, nil
}
