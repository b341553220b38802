# What nvcc.sh and host.sh share.

declare -A macros=()
folders=()

# NVIDIA's own headers would hide the aliases. Debian has them among the system's, which come last.
is_nvidias() {
  [[ -f $1/@NVIDIA_SIGN@ && ! $1 -ef /usr/include ]]
}

# Keeps a -D, -U or -I for the porter. The last flag about a macro holds.
note_flag() {
  local name=${1:2}
  case $1 in
    -I*) [[ ! -d $name || $name -ef $compat/include ]] || folders+=("-I=$name") ;;
    *) macros[${name%%[=(]*}]=${1:0:2}=$name ;;
  esac
}

# port STEP FILE...
port() {
  "${porter[@]}" "--step=$1" "${macros[@]}" "${folders[@]}" -- "${@:2}"
}
