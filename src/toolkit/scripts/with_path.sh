# Runs a command with the toolkit's programs on the PATH. Any shell of Make's may read this file.
#
#   sh with_path.sh FOLDER COMMAND...
case :$PATH: in
  *:"$1":*) ;;
  *) PATH=$1:$PATH ;;
esac
shift
exec "$@"
