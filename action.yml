name: Gavel
description: Judge each solution of a repository on its own cases, and run again only what has changed
branding:
  icon: check-square
  color: blue

inputs:
  args:
    description: What follows `judge`. Words are split and quoted as in a shell, and nothing is expanded
    default: test .
  library-checker:
    description: Whether to check out Library Checker's problems, for the tests that name one
    default: "false"
  package:
    description: A wheel of Gavel to use, as a path or a URL. With none, Gavel is built from its source, once
    default: ""
  working-directory:
    description: Where to run it
    default: .

runs:
  using: composite
  steps:
    - name: Name the build
      id: build
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$(find Cargo.lock Cargo.toml judge.toml cases generator judge solver -type f -exec git hash-object {} + | sort | git hash-object --stdin)
        echo "key=gavel-$RUNNER_OS-$RUNNER_ARCH-$digest" >> "$GITHUB_OUTPUT"
        echo "$RUNNER_TEMP/gavel/bin" >> "$GITHUB_PATH"
        echo "GAVEL_CACHE_DIR=$RUNNER_TEMP/gavel-cache" >> "$GITHUB_ENV"

    - name: Install the package
      if: inputs.package != ''
      shell: bash
      env:
        PACKAGE: ${{ inputs.package }}
      run: python3 -m pip install --quiet --no-deps --upgrade --target "$RUNNER_TEMP/gavel" -- "$PACKAGE"

    - id: built
      if: inputs.package == ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/gavel
        key: ${{ steps.build.outputs.key }}

    - name: Build Gavel
      if: inputs.package == '' && steps.built.outputs.cache-hit != 'true'
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        cargo build --release --locked --workspace
        mkdir -p "$RUNNER_TEMP/gavel/bin"
        cp "${CARGO_TARGET_DIR:-target}"/release/{judge,solver,generator} "$RUNNER_TEMP/gavel/bin"

    - if: inputs.package == '' && steps.built.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/gavel
        key: ${{ steps.build.outputs.key }}

    # Builds and generated cases are large, and a test that has not changed needs neither.
    - uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/gavel-cache/v1/*.pass
        key: ${{ steps.build.outputs.key }}-${{ github.job }}-${{ strategy.job-index }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: ${{ steps.build.outputs.key }}-${{ github.job }}-${{ strategy.job-index }}-

    - name: Judge
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ARGS: ${{ inputs.args }}
        LIBRARY_CHECKER: ${{ inputs.library-checker }}
      run: |
        words=()
        while IFS= read -r -d '' word; do words+=("$word"); done < <(xargs printf '%s\0' <<< "$ARGS")
        if [ "$LIBRARY_CHECKER" = true ]; then
          problems=$RUNNER_TEMP/library-checker-problems
          [ -d "$problems" ] || git clone --quiet --depth 1 https://github.com/yosupo06/library-checker-problems "$problems"
          words+=(--problems "$problems")
        fi
        judge "${words[@]}"

    - if: ${{ !cancelled() }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/gavel-cache/v1/*.pass
        key: ${{ steps.build.outputs.key }}-${{ github.job }}-${{ strategy.job-index }}-${{ github.run_id }}-${{ github.run_attempt }}
