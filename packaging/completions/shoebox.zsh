#compdef shoebox
# Completions for zsh. The program itself says what may come next.

local -a before lines
before=("${(@Q)words[2,CURRENT-1]}")
if compset -P 1 '--*='; then
  before+=("${IPREFIX%=}")
fi
lines=("${(@f)$("${${(Q)words[1]}/#\~/$HOME}" --complete "${before[@]}" "$PREFIX" 2>/dev/null)}")

case $lines[1] in
  files) _files ;;
  folders) _files -/ ;;
  *)
    lines=("${(@)${(@)lines[2,-1]/$'\t'/:}%:}")
    _describe shoebox lines
    ;;
esac
