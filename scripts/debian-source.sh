# shellcheck shell=bash
# Gets the packages of a Debian system, and their sources. It is sourced.

has_debian_package() { [ "$(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null)" = installed ]; }

# ensure_debian_packages PACKAGE...: installs the missing ones with apt-get, unless GPUDISTANCE_INSTALLER is none.
ensure_debian_packages() {
  local installer=apt
  [ "${GPUDISTANCE_INSTALLER:-}" != none ] || installer=none
  GPUDISTANCE_INSTALLER=$installer ensure debian has_debian_package "$@"
}

# Writes the system's apt sources into the folder $1 as deb-src entries, in both of apt's formats. If $2 names a
# release of Debian, it replaces the system's own.
derive_source_lists() {
  local list parts file release=
  # shellcheck source=/dev/null
  [ -z "$2" ] || release="s/\b$(. /etc/os-release && echo "$VERSION_CODENAME")\b/$2/g"
  eval "$(apt-config shell list Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d)"
  for file in "$list" "$parts"*.list; do
    [ ! -f "$file" ] || sed -n 's/^[[:space:]]*deb[[:space:]]/deb-src /p' "$file"
  done | sed "$release" >"$1/derived.list"
  for file in "$parts"*.sources; do
    [ ! -f "$file" ] || { sed 's/^Types:.*/Types: deb-src/' "$file" && printf '\n\n'; }
  done | sed "$release" >"$1/derived.sources"
}

# download_source PACKAGE FOLDER [RELEASE]: makes the folder anew, with the package's files. It needs no root, and leaves
# the system's own lists as they are.
download_source() {
  local apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$2/sources"
    -o Dir::State::Lists="$2/lists" -o Dir::Cache="$2/cache" -o APT::Sandbox::User="$(id -un)")
  rm -rf "$2"
  mkdir -p "$2/sources" "$2/lists/partial" "$2/cache"
  derive_source_lists "$2/sources" "${3:-}"
  "${apt[@]}" update || true # Some sources have no source code.
  (cd "$2" && "${apt[@]}" source --download-only "$1") || die "apt-get could not fetch $1"
}
