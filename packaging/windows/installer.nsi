; The Windows installer. packaging/archive.py builds it, and defines VERSION, BUNDLE, ICON and OUTPUT.
; It installs for the current user only, so it needs no administrator. The user's own files are never touched.

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define PROGRAM "$INSTDIR\davegui.exe"
!define SHORTCUT "$SMPROGRAMS\davegui.lnk"
!define INSTALLED_APP "Software\Microsoft\Windows\CurrentVersion\Uninstall\davegui"
!define FILE_TYPE "davegui.file"
!define FILE_TYPE_KEY "Software\Classes\${FILE_TYPE}"
!define OPEN_WITH "Software\Classes\.json\OpenWithProgids"

Name "davegui"
Caption "Install davegui ${VERSION}"
BrandingText "davegui ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\davegui" ; the data folder is $LOCALAPPDATA\davegui, which is outside it
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
AllowSkipFiles off

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TITLE "Install davegui ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "davegui is an unofficial character builder for The Dave System.$\n$\n\
    It will be installed for you only, and added to your Start menu.$\n$\n\
    If you have an older version, this one replaces it. Your characters, Tables and Settings are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "davegui is installed"
!define MUI_FINISHPAGE_TEXT "You will find davegui in your Start menu."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_FINISHPAGE_RUN_TEXT "Open davegui now"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "davegui will be removed. Your characters, Tables and Settings are kept."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Waits until the user has closed that program. Windows lets nobody write to a program while it runs.
!macro WaitUntilClosed program
    ${DoWhile} ${FileExists} "${program}"
        ClearErrors
        FileOpen $0 "${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
                "davegui is still open. Save your work, close davegui, and then choose Retry." /SD IDCANCEL IDCANCEL`
            Abort "Nothing was changed, because davegui is still open."
        ${EndIf}
    ${Loop}
!macroend

; Removes the bundle by the names of its parts, so that a file that the user has saved beside them stays.
!macro RemoveBundle
    !insertmacro WaitUntilClosed "${PROGRAM}"
    !insertmacro WaitUntilClosed "$INSTDIR\davegui.com"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
    Delete "${PROGRAM}"
    Delete "$INSTDIR\davegui.com"
!macroend

Section Install
    !insertmacro RemoveBundle ; a library left by an older version could be loaded in place of the new one
    SetOutPath "$INSTDIR"
    File /r "${BUNDLE}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "${SHORTCUT}" "${PROGRAM}"

    WriteRegStr HKCU "${INSTALLED_APP}" DisplayName "davegui"
    WriteRegStr HKCU "${INSTALLED_APP}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${INSTALLED_APP}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${INSTALLED_APP}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${INSTALLED_APP}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${INSTALLED_APP}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${INSTALLED_APP}" NoModify 1
    WriteRegDWORD HKCU "${INSTALLED_APP}" NoRepair 1
    ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
    WriteRegDWORD HKCU "${INSTALLED_APP}" EstimatedSize $0

    WriteRegStr HKCU "${FILE_TYPE_KEY}" "" "davegui file"
    WriteRegStr HKCU "${FILE_TYPE_KEY}\DefaultIcon" "" "${PROGRAM}"
    WriteRegStr HKCU "${FILE_TYPE_KEY}\shell\open\command" "" '"${PROGRAM}" open "%1"'
    ; Despite its name, this value stops Windows from making davegui the default when no other app opens .json files.
    WriteRegNone HKCU "${FILE_TYPE_KEY}" AllowSilentDefaultTakeOver
    WriteRegStr HKCU "${OPEN_WITH}" "${FILE_TYPE}" ""
    ${RefreshShellIcons}
SectionEnd

Section Uninstall
    !insertmacro RemoveBundle
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR" ; only if it is empty
    Delete "${SHORTCUT}"
    DeleteRegKey HKCU "${INSTALLED_APP}"
    DeleteRegKey HKCU "${FILE_TYPE_KEY}"
    DeleteRegValue HKCU "${OPEN_WITH}" "${FILE_TYPE}"
    ${RefreshShellIcons}
SectionEnd
