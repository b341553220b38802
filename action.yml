name: hipify-rs
description: Annotates the CUDA that does not port to HIP, and fails the job on it. Writes nothing.

inputs:
  paths:
    description: Files or folders, one on each line
    default: .
  check:
    description: Whether to fail also if porting would change a file, true or false
    default: "false"
  deny:
    description: The rules or levels of findings that fail the job, separated by commas
    default: error
  arguments:
    description: More arguments for hipify-rs, one on each line
    default: ""
  executable:
    description: An installed hipify-rs. Without it, the action's own source is built with cargo.
    default: ""

runs:
  using: composite
  steps:
    # Inputs travel in the environment, so that none is ever read as a command.
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/run"
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_CHECK: ${{ inputs.check }}
        INPUT_DENY: ${{ inputs.deny }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_EXECUTABLE: ${{ inputs.executable }}
