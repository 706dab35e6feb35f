# One conda package: the libraries, the programs and the Python package. docs/installing.md has the command.
context:
  version: ${{ (load_from_file("../../CMakeLists.txt") | split("project(GPUDistance VERSION "))[1] | split(" ") | first }}

package:
  name: gpudistance
  version: ${{ version }}

source:
  path: ../..

build:
  script:
    file: build.sh
    env:
      CUDAARCHS: ${{ env.get("CUDAARCHS", default="") }}
      USE_CUDA: ${{ "OFF" if cuda == "none" else "ON" }}

requirements:
  build:
    - ${{ compiler("c") }}
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - cmake >=3.22
    - ninja
    - if: cuda != "none"
      then: cuda-nvcc ${{ cuda }}.*
  host:
    - cli11 >=2.1,<3
    - expat
    - fmt >=9
    - libhwy >=1.0.3,<2
    - libitk-devel 5.4.*
    - libtiff
    - nanobind >=2.5
    - nlohmann_json >=3.10
    - pip
    - python
    - scikit-build-core >=0.11
  run:
    - numpy >=1.24
    - python
    - tqdm >=4.60
  # The CUDA runtime is inside the library, and the package also runs without a driver. Of fmt, only headers are used.
  ignore_run_exports:
    by_name: [cuda-version, fmt]

tests:
  - script:
      - gpudistance demo
      - python -c "import gpudistance; assert gpudistance.distance([1, 0, 0]).tolist() == [0, 1, 2]"

about:
  summary: Exact Euclidean distance maps and feature transforms, on NVIDIA GPUs or on the CPU
  license: Apache-2.0
  license_file: LICENSE
