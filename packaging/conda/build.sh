#!/usr/bin/env bash
set -euo pipefail

[ -n "${CUDAARCHS:-}" ] || unset CUDAARCHS
export CMAKE_ARGS="${CMAKE_ARGS:-} -DGPUDistance_USE_CUDA=$USE_CUDA -DGPUDistance_ALL_GPUS=ON"
export CMAKE_BUILD_PARALLEL_LEVEL=$CPU_COUNT
read -r -a arguments <<<"$CMAKE_ARGS"

cmake --preset package -G Ninja "${arguments[@]}" -DCMAKE_PREFIX_PATH="$PREFIX" -DGPUDistance_USE_VTK=OFF
cmake --build --preset package
# The conda package depends on conda's Highway, so the Python module links that too.
CMAKE_ARGS="$CMAKE_ARGS -DGPUDistance_STATIC_HIGHWAY=OFF" "$PYTHON" -m pip install --no-build-isolation --no-deps .
# The compiled command replaces the one that pip has made, which would only look for it.
rm "$PREFIX/bin/gpudistance"
cmake --install build-package --prefix "$PREFIX" --strip
