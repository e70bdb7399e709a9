# shellcheck shell=bash disable=SC2207
# Completions for bash 3.2 and later. The program itself says what may come next.

_shoebox() {
  local typed=${COMP_WORDS[COMP_CWORD]} IFS=$'\n' lines
  local words=("${COMP_WORDS[@]:0:COMP_CWORD}")
  [[ $typed == = ]] && typed=
  lines=($("${words[0]/#\~/$HOME}" --complete "${words[@]:1}" "$typed" 2>/dev/null | cut -f 1))
  COMPREPLY=("${lines[@]:1}")
  # Readline completes paths, with their quoting, when nothing is offered.
  case ${lines[0]:-} in
    files) ;;
    folders) compopt +o default -o dirnames 2>/dev/null ;;
    *) compopt +o default 2>/dev/null ;;
  esac
  return 0
}

complete -o default -F _shoebox shoebox
