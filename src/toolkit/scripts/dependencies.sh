# clang lists only the headers that the host's pass reads. For nvcc.sh, this adds the device's.

# Sets `words` to those of a file of rules. A blank in a name stays escaped, as a control character.
read_rules() {
  local text
  text=$(<"$1")
  read -rd '' -a words <<<"${text//\\ /$'\1'}"
}

# add_device_headers RULES DEVICE_RULES
add_device_headers() {
  local word words lines missing=() last=0 count=0
  local -A listed=()
  [[ -f $1 && -f $2 ]] || return 0
  read_rules "$1"
  for word in "${words[@]}"; do listed[$word]=1; done
  read_rules "$2"
  # The headers follow the first rule's targets. Any later rules are those of -MP.
  for word in "${words[@]}"; do
    [[ $word == *: ]] && ((++count)) && continue
    [[ $count != 1 || $word == \\ || ${listed[$word]:-} ]] || missing+=("${word//$'\1'/\\ }")
  done
  ((${#missing[@]})) || return 0
  mapfile -t lines <"$1"
  while [[ ${lines[last]} == *\\ ]]; do ((++last)); done
  for word in "${missing[@]}"; do
    lines[last]+=$' \\\n  '$word
    [[ " ${dependencies[*]} " != *' -MP '* ]] || lines+=("$word:")
  done
  printf '%s\n' "${lines[@]}" >"$1"
}

# Runs the `command` of a source with device code, with these last arguments.
run_with_dependencies() {
  local flag rules= asked=" ${preprocess[*]} ${dependencies[*]} "
  local listing=-Wp,-dependency-file,$scratch/device.d,-MT,device
  for flag in "${dependencies[@]}"; do [[ $flag != -MF* ]] || rules=${flag:3}; done
  [[ $asked != *' -M '* && $asked != *' -MD '* ]] || listing+=,-sys-header-deps
  if $is_dry || [[ $scratch == *,* ]]; then
    run "${command[@]}" "$@"
  elif [[ $step == compile && $asked =~ \ -MM?D\  ]]; then
    run "${command[@]}" -Xarch_device "$listing" "$@"
    add_device_headers "${rules:-${target%.*}.d}" "$scratch/device.d"
  elif [[ $step == preprocess && $asked =~ \ -MM?\  ]]; then
    run "${command[@]}" "$@" -MF "$scratch/host.d"
    run "${command[@]}" -w --cuda-device-only -E "$listing" -x hip "$source" -o "$scratch/device.i"
    add_device_headers "$scratch/host.d" "$scratch/device.d"
    rules=${rules:-${output:--}}
    if [[ $rules == - ]]; then cat "$scratch/host.d"; else cat "$scratch/host.d" >"$rules" || exit; fi
  else
    run "${command[@]}" "$@"
  fi
}
