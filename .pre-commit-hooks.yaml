# `language: python` builds the wheel, with the versions in Cargo.lock.
- id: hipify-rs-portable
  name: CUDA sources port to HIP
  description: Fails on CUDA that cannot be ported to HIP. Writes nothing.
  # The diff would bury the findings.
  entry: sh -c 'exec hipify-rs port --dry-run --format short --deny error "$@" >/dev/null' -
  language: python
  files: &sources (?i)\.(cu|cuh|hip|c|cc|cpp|cxx|c\+\+|cppm|ixx|h|hh|hpp|hxx|h\+\+|inl|inc|ipp|tpp|tcc|txx|icc|hdl|cuhpp|cuinl)(\.in)?$
  require_serial: true

- id: hipify-rs-check
  name: no CUDA is left to port
  description: Fails if porting would change a file, and shows the change. Writes nothing.
  entry: hipify-rs port --check --format short --deny error
  language: python
  files: *sources
  require_serial: true
