# Reads nvcc's flags for nvcc.sh, by the rows of table.sh.

step=link language= output= output_folder= linker= device_level=-O3
is_verbose=false is_dry=false forwards=false
inputs=() standard=() preprocess=() dependencies=() preincluded=() run_arguments=()
# For all code, for sources with device code, for the host's code alone, and for the link.
flags=() gpu_flags=() host_flags=() link_flags=() libraries=()
# For the host's own compiler, since clang would refuse them.
gcc_flags=()

fail() {
  echo "nvcc for AMD: error: $*" >&2
  exit 1
}

# Sets `items`. nvcc parts a list at each comma that is neither escaped nor in quotes.
split_list() {
  local rest=$1 item=
  items=()
  while [[ $rest ]]; do
    if [[ $rest == '\,'* ]]; then
      item+=, rest=${rest:2}
    elif [[ $rest == ,* ]]; then
      items+=(${item:+"$item"}) item= rest=${rest:1}
    else
      [[ $rest =~ ^(\"[^\"]*\"|[^,\"\\]+|.) ]]
      item+=${BASH_REMATCH[0]} rest=${rest:${#BASH_REMATCH[0]}}
    fi
  done
  items+=(${item:+"$item"})
}

# Sets `words`, as a shell would part the text.
split_words() {
  words=()
  if [[ $1 == *[\"\'\\]* ]]; then
    mapfile -d '' words < <(xargs -r printf '%s\0' <<<"$1")
  else
    read -rd '' -a words <<<"$1"
  fi
}

# A flag that the host compiler gets. Some would change what a kernel computes, and are kept from it.
take_host_flag() {
  local prefix
  case $1 in
    -[DUI]?* | -std=* | -[lL]?* | -Wl,* | -shared) take_flag "$1" && return ;;
    # HIP's compiler would make objects that the host's linker cannot read.
    -flto*) link_flags+=("$1") && return ;;
  esac
  link_flags+=("$1")
  for prefix in "${gcc_only[@]}"; do
    [[ $1 == "$prefix"* ]] && gcc_flags+=("$1") && return
  done
  for prefix in "${host_only[@]}"; do
    [[ $1 == "$prefix"* ]] && host_flags+=("$1") && return
  done
  flags+=("$1")
}

# A flag in clang's spelling, with any value joined to it.
take_flag() {
  local name=${1:2}
  case $1 in
    -c) step=compile ;;
    -E | -M | -MM) step=preprocess preprocess+=(--cuda-host-only "$1") ;;
    -MD | -MMD | -MP | -MF* | -MT*) dependencies+=("$1") ;;
    -o*) output=$name ;;
    -std=*++0[3x] | -std=*++1[14y] | -std=*++98) standard=("${1%??}$least_standard") ;;
    -std=*++*) standard=("$1") ;;
    -std=*) ;;
    -[DU]*)
      [[ $name == __CUDACC__ ]] && return
      flags+=("$1") && note_flag "$1"
      [[ -z ${switches[${name%%[=(]*}]:-} ]] || flags+=("${1:0:2}${switches[${name%%[=(]*}]}")
      ;;
    -I*) is_nvidias "$name" || { flags+=("$1") && note_flag "$1"; } ;;
    -isystem*) is_nvidias "${1:8}" || { flags+=(-isystem "${1:8}") && note_flag "-I${1:8}"; } ;;
    -include*) flags+=(-include "${1:8}") preincluded+=("${1:8}") ;;
    -[lL]* | -Wl,*) libraries+=("$1") ;;
    -shared) link_flags+=("$1") ;;
    -O* | -pg) take_host_flag "$1" ;;
    -fgpu-* | -f*hip-* | -fno-gpu-* | -Rpass*) gpu_flags+=("$1") ;;
    -ffp-contract=*) gpu_flags+=(-Xarch_device "$1") ;;
    -save-temps) ;;
    *) flags+=("$1") ;;
  esac
}

take_flags() {
  local flag
  for flag in "$@"; do take_flag "$flag"; done
}

take_list() {
  local item
  split_list "$2"
  for item in "${items[@]}"; do take_flag "$1$item"; done
}

take_row() {
  local item word
  case $action in
    version)
      echo "nvcc: NVIDIA (R) Cuda compiler driver, as hipify-rs stands in for it to build for $gpus"
      echo "Cuda compilation tools, release ${cuda_version%.*}, V$cuda_version"
      exit
      ;;
    help)
      echo "Usage: nvcc [options] <inputfile>"
      echo "This nvcc builds for $gpus, whichever of NVIDIA's GPUs is named. Kernels see 'compute_${arch%0}', 'sm_${arch%0}'."
      echo "It takes the flags in $compat/scripts/table.sh."
      exit
      ;;
    list-architectures) echo "compute_${arch%0}" && exit ;;
    list-codes) echo "sm_${arch%0}" && exit ;;
    verbose) is_verbose=true ;;
    dry-run) is_verbose=true is_dry=true ;;
    forward) forwards=true ;;
    device-debug) device_level=-O0 && take_flags -g ;;
    language) language=${value/#cu/hip} ;;
    output-folder) output_folder=$value ;;
    host-compiler) [[ -d $value ]] || linker=$value ;;
    run-arguments) split_list "$value" && run_arguments+=("${items[@]}") ;;
    options-file)
      split_list "$value"
      for item in "${items[@]}"; do
        [[ -r $item ]] || fail "cannot read the options file '$item'"
        read_text "$(<"$item")"
      done
      ;;
    unsupported) fail "'$name' has no counterpart on AMD" ;;
    ?*) step=$action ;;
  esac
  [[ $action ]] && return
  if [[ $kind ]] && twin_of_value "$name=$value"; then
    kind=
  fi
  case $kind in
    '') take_flags $to ;;
    joined) take_flag "$to$value" ;;
    list) take_list "$to" "$value" ;;
    listed) fail "'$value' is no value of '$name'" ;;
    optional)
      split_list "$value"
      for item in "${items[@]}"; do twin_of_value "$name=$item" && take_flags $to; done
      ;;
    host-flags | linker-flags)
      split_list "$value"
      for item in "${items[@]}"; do
        split_words "$item"
        for word in "${words[@]}"; do
          [[ $kind == host-flags ]] && take_host_flag "$word" || libraries+=(-Xlinker "$word")
        done
      done
      ;;
  esac
}

read_flags() {
  local word name value kind to action items words
  while (($#)); do
    word=$1 name=${1%%=*} value=
    shift
    if [[ $word != -?* ]]; then
      inputs+=("$word")
    elif look_up "$name"; then
      if [[ $word == *=* ]]; then
        value=${word#*=}
      elif [[ $kind == optional && ${1:--} == -* ]]; then
        kind= to=$word
      elif [[ $kind ]]; then
        (($#)) || fail "'$name' needs a value"
        value=$1
        shift
      fi
      take_row
    elif [[ $word == -[DUIlL]?* ]]; then
      take_list "${word:0:2}" "${word:2}"
    elif [[ $word == -O[0-9]* ]]; then
      take_flag "$word"
    elif [[ $word =~ ^-t[0-9]+$ ]]; then
      read_flags -t "${word:2}"
    elif $forwards || [[ " $* " == *-forward-unknown-* ]]; then
      take_host_flag "$word"
    else
      fail "unknown flag '$word'; if it is for the host compiler, put -Xcompiler before it"
    fi
  done
}

read_text() {
  local words=()
  [[ $1 ]] && split_words "$1"
  read_flags "${words[@]}"
}
