# Runs a host compiler with the alias headers and ROCm's libraries in place of NVIDIA's.
# setup.sh gives it the toolkit's settings and `compiler`.
source "$compat/scripts/common.sh"

words=() sources=() objects=() headers=() links=true reads_stdin=false
while (($#)); do
  word=$1
  shift
  case $word in
    -I | -isystem)
      is_nvidias "${1:-}" || { words+=("$word" "${1:-}") && note_flag "-I${1:-}"; }
      shift
      continue
      ;;
    -I*) is_nvidias "${word#-I}" && continue || note_flag "$word" ;;
    -D?* | -U?*) note_flag "$word" ;;
    -c | -E | -S | -M | -MM | -fsyntax-only) links=false ;;
    -o | -MF | -MT | -MQ | -include | -imacros | -Xlinker)
      words+=("$word" "${1:-}")
      shift
      continue
      ;;
    -) reads_stdin=true ;;
    -*) ;;
    # CMake lists a link's objects in such a file.
    @*) [[ -f ${word#@} ]] && mapfile -t -O "${#objects[@]}" objects < <(xargs printf '%s\n' <"${word#@}" | grep '\.[oa]$') ;;
    *.c | *.cc | *.cpp | *.cxx | *.C) sources+=("$word") ;;
    *.h | *.hh | *.hpp | *.hxx | *.cuh) headers+=("$word") ;;
    *.o | *.a) objects+=("$word") ;;
  esac
  words+=("$word")
done

if ((${#sources[@]} + ${#objects[@]} == 0)) && ! $reads_stdin; then
  # A run with no header to precompile only asks about the compiler.
  ((${#headers[@]})) || exec "$compiler" "${words[@]}"
  links=false
fi

if ((${#porter[@]} && ${#sources[@]})); then
  port host "${sources[@]}" || exit
fi
first=(-D__HIP_PLATFORM_AMD__) last=(-isystem "$compat/include")
((${#porter[@]} == 0)) || first+=(@TAGS@)
[[ $rocm == /usr ]] || last+=(-isystem "$rocm/include")
if $links; then
  first+=("-L$toolkit/lib64")
  [[ $rocm == /usr ]] || last+=("-Wl,-rpath,$rocm/lib")
  # clang's OpenMP code needs clang's library, which must then serve the host compiler's code too.
  if ((${#objects[@]})) && grep -qs __kmpc_ -- "${objects[@]}"; then
    first+=("-Wl,--push-state,--no-as-needed,$openmp,--pop-state" "-Wl,-rpath,${openmp%/*}")
  fi
fi
exec "$compiler" "${first[@]}" "${words[@]}" "${last[@]}"
