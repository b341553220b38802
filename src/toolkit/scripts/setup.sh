# Makes a folder that a build takes for NVIDIA's toolkit, and whose nvcc builds for AMD.
#
#   bash setup.sh FOLDER GPUS [PORTER...]
#
# GPUS is a list such as gfx942,gfx1100, or `native`. PORTER is a command that ports each source just
# before it is compiled. It prints the folder of ROCm's headers, unless compilers search that anyway.
set -euo pipefail
compat=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$compat/scripts/table.sh"
target=targets/$HOSTTYPE-linux
mkdir -p "$1"/{bin,lib64/stubs,nvvm/libdevice,"$target"}
toolkit=$(cd "$1" && pwd)
gpus=${2//[; ]/,}
shift 2

fail() {
  echo "error: $*" >&2
  exit 2
}

# Other builds may be reading the file, and its time tells Make whether it changed.
write() {
  [[ -f $1 && $(<"$1") == "$2" ]] && return
  printf '%s\n' "$2" >"$1.$$"
  chmod "${3:-644}" "$1.$$"
  mv -f "$1.$$" "$1"
}

link() {
  [[ $(readlink "$2") == "$1" ]] || ln -sfn "$1" "$2"
}

# The first such program on the PATH that is not one of a toolkit like this.
find_program() {
  local path
  while read -r path; do
    [[ -f ${path%/*}/../hipify-settings.sh ]] || { echo "$path" && return; }
  done < <(type -aP "$1")
  return 1
}

hipcc=${HIPCC:-$(find_program hipcc || echo "${ROCM_PATH:-/opt/rocm}/bin/hipcc")}
about=$("$hipcc" --version 2>/dev/null) && [[ $about =~ InstalledDir:\ ([^$'\n']+) ]] ||
  fail "no HIP compiler was found, as $hipcc does not run; put hipcc on the PATH, or name it in HIPCC"
# hipcc passes its arguments through a shell, which would change those that hold quotes.
clang=${BASH_REMATCH[1]}/clang++
rocm=$("$(dirname "$(type -P "$hipcc")")/hipconfig" --rocmpath 2>/dev/null) || rocm=${ROCM_PATH:-/opt/rocm}
if [[ $gpus == native ]]; then
  gpus=$("${clang%/*}/amdgpu-arch" 2>/dev/null | sort -u | paste -sd,) && [[ $gpus ]] ||
    fail "this machine has no AMD GPU, so name the ones to build for, such as gfx942"
fi
openmp=$("$clang" -print-file-name=libomp.so)
[[ -f $openmp ]] || openmp=${clang%/bin/*}/lib/libomp.so
porter=("$@")
write "$toolkit/hipify-settings.sh" "$(declare -p toolkit compat clang rocm gpus openmp porter)"
write "$toolkit/.gitignore" '*'

write_program() {
  local script=$compat/scripts/$2
  write "$toolkit/bin/$1" "$(printf '#!%s\nsource %q\n%ssource %q' "$BASH" "$toolkit/hipify-settings.sh" "${3:-}" "$script")" 755
}
write_program nvcc nvcc.sh
for name in cc c++ gcc g++; do
  if compiler=$(find_program $name); then
    write_program $name host.sh "$(printf 'compiler=%q; ' "$compiler")"
  fi
done

link "$compat/include" "$toolkit/include"
link "$compat/scripts/with_path.sh" "$toolkit/with_path.sh"
link lib64 "$toolkit/lib"
for part in include lib; do link "../../$part" "$toolkit/$target/$part"; done
write "$toolkit/version.txt" "CUDA Version $cuda_version"
for library in "${!twins[@]}"; do
  for file in "lib$library.so" "lib$library.a" "lib${library}_static.a" "stubs/lib$library.so"; do
    write "$toolkit/lib64/$file" "SEARCH_DIR(\"$rocm/lib\") INPUT(-l${twins[$library]})"
  done
done
[[ $rocm == /usr ]] || echo "$rocm/include"
