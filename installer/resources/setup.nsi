; A per-user installer. Switches: /S is silent, /AUTOSTART starts Jarvis at login, and /D=folder must come last.
; The uninstaller takes /S, which keeps the user's data, and /PURGE, which removes it.
; The NSIS for Windows has only 32-bit stubs, and Debian's Wine runs only 64-bit programs.
!ifndef TARGET
  !if /FileExists "${NSISDIR}/Stubs/zlib-amd64-unicode"
    !define TARGET amd64-unicode
  !else
    !define TARGET x86-unicode
  !endif
!endif
Target ${TARGET}
!include MUI2.nsh
!include FileFunc.nsh
!define RUN "Software\Microsoft\Windows\CurrentVersion\Run"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Jarvis"

Name Jarvis
OutFile "${OUT}"
RequestExecutionLevel user
ManifestDPIAware true
InstallDir "$LOCALAPPDATA\Programs\Jarvis"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName Jarvis
VIAddVersionKey FileDescription "Jarvis setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!define MUI_ICON jarvis.ico
!define MUI_UNICON jarvis.ico
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_RUN "$INSTDIR\jarvisw.exe"
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Var WasRunning

; A program that runs cannot be opened for writing.
!macro RemoveProgram
  StrCpy $1 0
  ${DoWhile} ${FileExists} "$INSTDIR\jarvis.exe"
    ClearErrors
    FileOpen $0 "$INSTDIR\jarvis.exe" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${ElseIf} $1 = 0
      StrCpy $WasRunning 1
      nsExec::Exec /TIMEOUT=20000 '"$INSTDIR\jarvis.exe" quit'
      Pop $0
    ${ElseIf} $1 > 60
      MessageBox MB_ICONSTOP "Jarvis is still running. Quit it, and try again." /SD IDOK
      Abort
    ${EndIf}
    IntOp $1 $1 + 1
    Sleep 250
  ${Loop}
  Delete "$INSTDIR\jarvis.exe"
  Delete "$INSTDIR\jarvisw.exe"
!macroend

!macro HasSwitch name
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 ${name} $0
!macroend

Section Jarvis
  SectionIn RO
  !insertmacro RemoveProgram
  ; Engines that an older copy fetched are its own: this one brings or fetches the ones that it was built for.
  ReadRegStr $0 HKCU "${ENTRY}" Engines
  ${If} $0 != ""
  ${AndIf} $0 != "${ENGINES}"
    RMDir /r "$INSTDIR\engines"
  ${EndIf}
  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Jarvis.lnk" "$INSTDIR\jarvisw.exe"
  WriteRegStr HKCU "${ENTRY}" DisplayName Jarvis
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\jarvis.exe"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" Engines "${ENGINES}"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
  ${If} $WasRunning = 1
  ${AndIf} ${Silent}
    Exec '"$INSTDIR\jarvisw.exe"'
  ${EndIf}
SectionEnd

Section /o "Start at login" Autostart
  WriteRegStr HKCU "${RUN}" Jarvis '"$INSTDIR\jarvisw.exe"'
SectionEnd

Function .onInit
  ReadRegStr $1 HKCU "${RUN}" Jarvis
  !insertmacro HasSwitch /AUTOSTART
  ${IfNot} ${Errors}
  ${OrIf} $1 != ""
    !insertmacro SelectSection ${Autostart}
  ${EndIf}
FunctionEnd

Section Uninstall
  !insertmacro RemoveProgram
  RMDir /r "$INSTDIR\engines"
  RMDir /r "$INSTDIR\engines.download"
  Delete "$INSTDIR\engines.lock"
  Delete "$INSTDIR\LICENSE.txt"
  Delete "$INSTDIR\THIRD-PARTY.txt"
  Delete "$INSTDIR\uninstall.exe"
  SetOutPath "$TEMP"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Jarvis.lnk"
  DeleteRegValue HKCU "${RUN}" Jarvis
  DeleteRegKey HKCU "${ENTRY}"
  !insertmacro HasSwitch /PURGE
  ${If} ${Errors}
    MessageBox MB_YESNO|MB_DEFBUTTON2|MB_ICONQUESTION "Also remove your settings, history and downloaded models?" /SD IDNO IDYES purge
    Return
  ${EndIf}
  purge:
  RMDir /r "$LOCALAPPDATA\jarvis"
SectionEnd
