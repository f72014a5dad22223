# shellcheck shell=bash
# Bash completion for gpulab and ./gpulab. The program itself knows the words.

_gpulab() {
  local words
  COMPREPLY=()
  if ! words=$("${1/#\~\//$HOME/}" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null); then
    compopt -o default
  elif [[ -n $words ]]; then
    mapfile -t COMPREPLY <<<"$words"
  fi
}

# When the script is loaded on demand, the first Tab works only for a name that is listed here.
complete -F _gpulab gpulab ./gpulab
