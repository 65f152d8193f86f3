# All that builds fitgate without a system package. See docs/install.md.
name: fitgate
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake >=3.23
  - ninja
  - assimp >=6
  - cereal
  - cli11
  - draco
  - eigen
  - embree >=4
  - fmt
  - libhwy
  - lua 5.4.*
  - meshoptimizer
  - nlohmann_json
  - openimageio
  - pugixml
  - tbb-devel
  - utfcpp
  - xxhash
