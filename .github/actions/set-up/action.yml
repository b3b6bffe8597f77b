name: Set up
description: Installs Python, the locked packages and GM Screen.

runs:
  using: composite
  steps:
    - uses: actions/setup-python@v7
      with:
        python-version: "3.14"
        cache: pip
        cache-dependency-path: .github/requirements.txt

    - name: Install what Qt and the tests need
      if: runner.os == 'Linux'
      shell: bash
      run: |
        sudo apt-get update -qq
        python -c 'from gmscreen.ui.system import FOR_QT, FOR_X; print(*(FOR_QT | FOR_X).values())' |
          xargs sudo apt-get install -qq --no-install-recommends \
            fonts-dejavu-core openbox x11-xserver-utils xauth xdotool xvfb

    # To refresh the lock, run the command at its top with --upgrade. Without that flag, the command only follows a
    # change in pyproject.toml. With no index, the second install fails if the lock has fallen behind that file.
    - name: Install the locked packages
      shell: bash
      run: |
        python -m pip install --require-hashes -r .github/requirements.txt
        python -m pip install --no-index --no-build-isolation --editable ".[dev]"
