# Takes nvcc's command line, and builds for AMD. setup.sh gives it the toolkit's settings.
set -u -o pipefail
source "$compat/scripts/table.sh"
source "$compat/scripts/common.sh"
source "$compat/scripts/flags.sh"
source "$compat/scripts/device_link.sh"
source "$compat/scripts/dependencies.sh"

arch=@ARCH@ scratch=
trap '[[ -z $scratch ]] || rm -rf "$scratch"' EXIT

run() {
  if $is_verbose; then
    echo "#\$$(printf ' %q' "$@")" >&2
  fi
  $is_dry || "$@" || exit
}

# Sets `kind` to an input's language. One for the linker has none.
choose_language() {
  kind=
  [[ $1 =~ \.(o|obj|a|so(\.[0-9.]+)?)$ ]] || case ${language:-$1} in
    hip | *.cu | *.cuh) kind=hip ;;
    c | *.c) kind=c ;;
    c++ | *.cc | *.cpp | *.cxx | *.C) kind=c++ ;;
  esac
}

# Ports a source and its headers into the scratch folder, and adds the flags that show them to clang.
port_source() {
  local said files=("$source" "${preincluded[@]}") found=() round
  for round in 1 2 3 4; do
    said=$(port "$kind:$scratch" "${files[@]}" "${found[@]}") || exit
    mapfile -t added <<<"$said"
    # A macro names one of the headers, so only the preprocessor can tell which.
    [[ ${added[0]} == ask ]] || break
    said=$("${command[@]}" "${added[@]:1}" --cuda-host-only -MM -MG -MT x -w -x "$kind" "$source" 2>/dev/null)
    [[ $said == "${before:-}" ]] && break
    local before=$said
    # shellcheck disable=SC2162
    read -d '' -a found <<<"${said#x:}"
  done
  command+=("${added[@]:1}")
}

# compile SOURCE KIND FLAG...
compile() {
  local source=$1 kind=$2 command=("$clang") added flag
  shift 2
  # shellcheck disable=SC2053
  if [[ $source == $identifying_sources ]]; then
    IFS=. read -ra added <<<"$cuda_version"
    # The header has CUDA's name only here, where no other compile can find it.
    cp "$compat/scripts/nvcc_probe.h" "$scratch/$first_header" || exit
    run "$host" -x c++ "-I$scratch" -D__CUDACC__ -D__NVCC__ "-D__CUDACC_VER_MAJOR__=${added[0]}" \
      "-D__CUDACC_VER_MINOR__=${added[1]}" "-D__CUDACC_VER_BUILD__=${added[2]}" "$source" "$@"
    return
  elif [[ $kind != hip ]] && ((${#porter[@]} == 0)); then
    [[ $kind == c ]] || command+=("${standard[@]}")
    command+=(-include "$compat/scripts/nvcc_host.h" "${gcc_flags[@]}")
    run "$host" "${command[@]:1}" "${flags[@]}" "${host_flags[@]}" -x "$kind" "$source" "$@"
    return
  fi
  command+=(-D__HIP_PLATFORM_AMD__ -fPIC -Wno-unused-result -Wno-unused-value -Wno-unknown-warning-option -Qunused-arguments)
  case $kind in
    hip)
      command+=("--offload-arch=$gpus" -std=gnu++17 "${standard[@]}" "${gpu_flags[@]}" -include)
      ((${#porter[@]})) && command+=(hip/hip_runtime.h) || command+=("$compat/include/$first_header")
      for flag in "${host_flags[@]}"; do command+=(-Xarch_host "$flag"); done
      # nvcc's -O is for the host. It optimises device code unless it is to debug that.
      command+=(-Xarch_device "$device_level")
      ;;
    c++) command+=(-std=gnu++17 "${standard[@]}" "${host_flags[@]}") ;;
    c) command+=("${host_flags[@]}") ;;
  esac
  [[ $kind == hip ]] || command+=(-include "$compat/scripts/nvcc_host.h")
  command+=("${flags[@]}" -isystem "$compat/include")
  [[ $rocm == /usr ]] || command+=("--rocm-path=$rocm" -isystem "$rocm/include")
  if ((${#porter[@]})) && ! $is_dry; then
    port_source
  fi
  if [[ $kind == hip ]]; then
    run_with_dependencies -x hip "$source" "$@"
  else
    run "${command[@]}" -x "$kind" "$source" "$@"
  fi
}

# Sets `target` to the file that a source becomes.
name_target() {
  target=${1##*/}
  target=${output:-${output_folder:+$output_folder/}${target%.*}.$2}
}

# A build folder keeps its compiler's path, which stands for the options that it was configured with.
if ((${#porter[@]})) && [[ ! ${HIPIFY_EXEC_TOOLKIT:-$toolkit} -ef $toolkit ]]; then
  fail "this build was configured under other options of \`hipify-rs exec\`, for $gpus; give it those, or use a new build folder"
fi
host=$toolkit/bin/g++
[[ -x $host ]] || host=$clang
read_text "${NVCC_PREPEND_FLAGS:-}"
read_flags "$@"
read_text "${NVCC_APPEND_FLAGS:-}"
# clang would take this for its folder, and a link in it would hide the ported files.
export -n PWD

if $is_verbose; then
  # CMake learns the toolkit's folders and the host's linker from these lines.
  printf '#$ %s\n' "TOP=$toolkit" "NVVMIR_LIBRARY_DIR=$toolkit/nvvm/libdevice" "PATH=$toolkit/bin:$PATH" \
    "INCLUDES=\"-I$toolkit/include\"" "LIBRARIES= \"-L$toolkit/lib64\"" "CICC_FLAGS=-arch compute_${arch%0}" >&2
fi
((${#inputs[@]})) || fail "no input file was given"
scratch=$(mktemp -d) || exit

objects=()
for input in "${inputs[@]}"; do
  choose_language "$input"
  [[ $kind || -f $input ]] || fail "there is no file '$input'"
  case $kind:$step in
    :*) objects+=("$input") ;;
    *:preprocess) compile "$input" "$kind" "${preprocess[@]}" "${dependencies[@]}" ${output:+-o "$output"} ;;
    *:compile) name_target "$input" o && compile "$input" "$kind" -c "${dependencies[@]}" -o "$target" ;;
    *:ptx | *:cubin | *:fatbin)
      name_target "$input" "$step"
      compile "$input" hip --cuda-device-only -c "${dependencies[@]}" -o "$target"
      ;;
    *)
      target=${input##*/}
      objects+=("$scratch/${#objects[@]}-${target%.*}.o")
      compile "$input" "$kind" -c -o "${objects[-1]}"
      ;;
  esac
done

case $step in
  device-link)
    target=${output:-a_dlink.o}
    if find_relocatable; then link_device_code "$target"; else run "$clang" -c -x c /dev/null -o "$target"; fi
    ;;
  archive) run rm -f "${output:-a.a}" && run ar rcs "${output:-a.a}" "${objects[@]}" ;;
  link | run)
    if find_relocatable; then
      link_device_code "$scratch/device.o"
      objects+=("$scratch/device.o")
    fi
    $is_verbose && echo "#\$ \"$host\"  \"-L$toolkit/lib64\" -lcudart_static" >&2
    is_verbose=false
    run "${linker:-$host}" "${link_flags[@]}" "${objects[@]}" "-L$toolkit/lib64" "${libraries[@]}" \
      -lcudart_static -lpthread -ldl -o "${output:=a.out}"
    [[ $step == link ]] || run "$(realpath -m "$output")" "${run_arguments[@]}"
    ;;
esac
