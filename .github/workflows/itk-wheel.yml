# Builds the itk-gpudistance wheels with ITK's own workflow, and leaves them as artifacts. It publishes nothing.
#
# ITK's workflow makes its own checkout and builds the pyproject.toml at the top, where ours is another package's.
# So the first job puts packaging/itk/pyproject.toml there, on the branch itk-wheel-build, and starts this workflow
# again on that branch. There the second job runs.
name: ITK wheel

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  branch:
    if: github.ref != 'refs/heads/itk-wheel-build'
    runs-on: ubuntu-24.04
    permissions:
      actions: write
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - name: Move the wheel's pyproject.toml to the top
        run: |
          sed 's|"\.\./\.\.|".|' packaging/itk/pyproject.toml >pyproject.toml
          git -c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' \
            commit --all --message "Build the itk-gpudistance wheel of $GITHUB_REF_NAME"
          git push --force origin HEAD:refs/heads/itk-wheel-build
      - name: Start this workflow on that branch
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh workflow run itk-wheel.yml --ref itk-wheel-build

  wheels:
    if: github.ref == 'refs/heads/itk-wheel-build'
    uses: InsightSoftwareConsortium/ITKRemoteModuleBuildTestPackageAction/.github/workflows/build-test-package-python.yml@v5.4.6
    with:
      itk-wheel-tag: v5.4.6
      itk-python-package-tag: v5.4.6
      python3-minor-versions: '["10","11"]' # The wheel for 3.11 also serves every later Python.
      manylinux-platforms: '["_2_28-x64"]'
