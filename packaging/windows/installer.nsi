; The per-user installer. package.py defines the values in capitals, and writes LISTS.

; The NSIS for Windows makes only 32-bit installers, and a 64-bit Wine runs only 64-bit ones.
!if /FileExists "${NSISDIR}\Stubs\lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Target x86-unicode
!endif
SetCompressor /SOLID lzma
SetCompressorDictSize 64
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh
!include "${LISTS}"

!define NAME "Better Minesweeper"
!define ID "BetterMinesweeper"
!define GAME "${ID}.exe"
; Later versions find this one by these two names, and run its uninstaller.
!define UNINSTALLER "Uninstall ${NAME}.exe"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\${ID}"
!define CLASSES "Software\Classes"
!define APPLICATION "${CLASSES}\Applications\${GAME}"
!define OPEN '"$INSTDIR\${GAME}" "%1"'

Name "${NAME}"
OutFile "${INSTALLER}"
BrandingText "${NAME} ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\${ID}"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

VIProductVersion "${VERSION_NUMBERS}"
VIAddVersionKey FileDescription "${NAME} Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey CompanyName "${PUBLISHER}"
VIAddVersionKey LegalCopyright "${COPYRIGHT}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${SIDE_PICTURE}"
!define MUI_WELCOMEFINISHPAGE_BITMAP_STRETCH AspectFitHeight
!define MUI_DIRECTORYPAGE_TEXT_TOP "${NAME} will be installed for you alone, and needs no \
  administrator rights.$\n$\nIt replaces any other version. Your games and settings are kept."
!define MUI_FINISHPAGE_TITLE "${NAME} is ready"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu."
!define MUI_FINISHPAGE_RUN "$INSTDIR\${GAME}"
!define MUI_FINISHPAGE_RUN_TEXT "&Play now"
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!define MUI_UNCONFIRMPAGE_TEXT_TOP "The game will be removed. Your games and settings stay in \
  $LOCALAPPDATA\${ID}."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Fail MESSAGE
  MessageBox MB_OK|MB_ICONSTOP "${MESSAGE}" /SD IDOK
  SetErrorLevel 2
  Abort
!macroend

; A running program cannot be opened for writing. The game is never closed from here, as that
; would cost the player the game in progress.
!macro WaitFor PROGRAM
  ${Do}
    System::Call 'kernel32::CreateFile(t "${PROGRAM}", i 0x40000000, i 7, p 0, i 3, i 0, p 0) \
      p .r0 ?e'
    Pop $1
    ${If} $0 <> -1
      System::Call 'kernel32::CloseHandle(p r0)'
      ${Break}
    ${ElseIf} $1 <> 32 ; ERROR_SHARING_VIOLATION
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
        "${NAME} is running. Close it, then choose Retry." /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro WaitUntilClosed FOLDER
  !insertmacro WaitFor "${FOLDER}\${GAME}"
  !insertmacro WaitFor "${FOLDER}\bettermines.exe"
!macroend

; Only a version's own uninstaller knows its files. `_?=` makes it run in place, so we can wait.
!macro RemoveVersionIn FOLDER
  ${If} ${FileExists} "${FOLDER}\${UNINSTALLER}"
    DetailPrint "Removing the version in ${FOLDER}"
    StrCpy $0 2
    ExecWait '"${FOLDER}\${UNINSTALLER}" /S _?=${FOLDER}' $0
    ${If} $0 <> 0
      !insertmacro Fail "The version in ${FOLDER} could not be removed. Close any program that \
        is using its files, and try again."
    ${EndIf}
    Delete "${FOLDER}\${UNINSTALLER}"
    RMDir "${FOLDER}"
  ${EndIf}
!macroend

!macro Associate EXTENSION DESCRIPTION IS_OURS
  WriteRegStr HKCU "${CLASSES}\${ID}${EXTENSION}" "" "${DESCRIPTION}"
  WriteRegStr HKCU "${CLASSES}\${ID}${EXTENSION}\DefaultIcon" "" "$INSTDIR\${GAME},0"
  WriteRegStr HKCU "${CLASSES}\${ID}${EXTENSION}\shell\open\command" "" '${OPEN}'
  WriteRegStr HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "${ID}${EXTENSION}" ""
  WriteRegStr HKCU "${APPLICATION}\SupportedTypes" "${EXTENSION}" ""
  !if ${IS_OURS} = 1
    WriteRegStr HKCU "${CLASSES}\${EXTENSION}" "" "${ID}${EXTENSION}"
  !endif
!macroend

; Other programs keep values here too, and not every NSIS counts values in `/ifempty`.
!macro DeleteIfBare KEY
  ClearErrors
  EnumRegValue $0 HKCU "${KEY}" 0
  ${If} ${Errors}
    DeleteRegKey /ifempty HKCU "${KEY}"
  ${EndIf}
!macroend

!macro Dissociate EXTENSION DESCRIPTION IS_OURS
  DeleteRegKey HKCU "${CLASSES}\${ID}${EXTENSION}"
  DeleteRegValue HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "${ID}${EXTENSION}"
  ReadRegStr $0 HKCU "${CLASSES}\${EXTENSION}" ""
  ${If} $0 == "${ID}${EXTENSION}"
    DeleteRegValue HKCU "${CLASSES}\${EXTENSION}" ""
  ${EndIf}
  !insertmacro DeleteIfBare "${CLASSES}\${EXTENSION}\OpenWithProgids"
  !insertmacro DeleteIfBare "${CLASSES}\${EXTENSION}"
!macroend

!macro TellExplorer
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)' ; SHCNE_ASSOCCHANGED
!macroend

Function .onInit
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastBuild} 17763
    !insertmacro Fail "${NAME} needs 64-bit Windows 10 (version 1809) or later."
  ${EndIf}
FunctionEnd

Section
  ; Nothing is removed until we know that the new version has somewhere to go.
  ClearErrors
  CreateDirectory "$INSTDIR"
  GetTempFileName $0 "$INSTDIR"
  ${If} ${Errors}
    !insertmacro Fail "You cannot write to $INSTDIR. Run Setup again, and choose another folder."
  ${EndIf}
  Delete $0

  !insertmacro WaitUntilClosed "$INSTDIR"
  ReadRegStr $R0 HKCU "${ENTRY}" InstallLocation
  ${If} $R0 != ""
    !insertmacro WaitUntilClosed "$R0"
    !insertmacro RemoveVersionIn "$R0"
  ${EndIf}
  !insertmacro RemoveVersionIn "$INSTDIR"

  ; The uninstaller comes first, so that it can clear up after an installation that broke off.
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\${UNINSTALLER}"
  WriteRegStr HKCU "${ENTRY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\${GAME},0"
  WriteRegStr HKCU "${ENTRY}" Publisher "${PUBLISHER}"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
  WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${ENTRY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
  !insertmacro InstallFiles

  SetOutPath "$INSTDIR" ; The shortcut takes this as its working directory.
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "$INSTDIR\${GAME}"
  WriteRegStr HKCU "${APPLICATION}" FriendlyAppName "${NAME}"
  WriteRegStr HKCU "${APPLICATION}\shell\open\command" "" '${OPEN}'
  !insertmacro EachFileType Associate
  !insertmacro TellExplorer
SectionEnd

Section Uninstall
  !insertmacro WaitUntilClosed "$INSTDIR"
  ClearErrors
  !insertmacro RemoveFiles
  ${If} ${Errors}
    !insertmacro Fail "Some files in $INSTDIR could not be removed. Close any program that is \
      using them, and try again."
  ${EndIf}
  !insertmacro RemoveFolders
  Delete "$INSTDIR\${UNINSTALLER}"
  RMDir "$INSTDIR"

  Delete "$SMPROGRAMS\${NAME}.lnk"
  !insertmacro EachFileType Dissociate
  DeleteRegKey HKCU "${APPLICATION}"
  DeleteRegKey HKCU "${ENTRY}"
  !insertmacro TellExplorer
SectionEnd
