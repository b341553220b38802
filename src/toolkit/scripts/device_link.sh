# Links relocatable device code for nvcc.sh, into an object that any host linker takes.

# Adds an archive's objects to `members`. Several may have one name.
unpack() {
  local name folder archive
  local -A seen=()
  archive=$(realpath "$1")
  while read -r name; do
    seen[$name]=$((${seen[$name]:-0} + 1))
    folder=$scratch/member-${#members[@]}
    mkdir -p "$folder" && (cd "$folder" && ar xN "${seen[$name]}" "$archive" "$name") && members+=("$folder/$name")
  done < <(ar t "$archive")
}

# Sets `relocatable` to the objects whose device code no input has linked. Fails if none needs a link.
find_relocatable() {
  local flag folder file wanted linked files=("${objects[@]}") members=() is_needed=false
  for flag in "${libraries[@]}"; do
    for folder in "${libraries[@]}"; do
      [[ $flag == -l* && $folder == -L* && -f ${folder:2}/lib${flag:2}.a ]] &&
        files+=("${folder:2}/lib${flag:2}.a") && break
    done
  done
  ((${#files[@]})) || return
  while read -r file; do
    if [[ $file == *.a ]]; then unpack "$file"; else members+=("$file"); fi
  done < <(grep -ls __CLANG_OFFLOAD_BUNDLE__hip -- "${files[@]}")
  ((${#members[@]})) || return

  linked=$(nm --defined-only -- "${files[@]}" 2>/dev/null | grep -o '__hip_gpubin_handle.*')$'\n'
  relocatable=()
  for file in "${members[@]}"; do
    grep -qs __CLANG_OFFLOAD_BUNDLE__hip -- "$file" || continue
    wanted=$(nm --undefined-only -- "$file" | grep -o '__hip_gpubin_handle.*')
    [[ $wanted && $linked == *"$wanted"$'\n'* ]] && continue
    relocatable+=("$file")
    [[ $wanted ]] && is_needed=true
  done
  $is_needed
}

# clang links device code only with the host's, into an archive whose last member holds it.
link_device_code() {
  local archive=$scratch/device.a
  run "$clang" -fgpu-rdc --hip-link "--offload-arch=$gpus" "$device_level" --emit-static-lib "${relocatable[@]}" -o "$archive"
  $is_dry || ar p "$archive" "$(ar t "$archive" | tail -n 1)" >"$1" || exit
}
