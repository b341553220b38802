# Builds a CUDA project for AMD: `make USE_HIP=1`, and `HIP_ARCH=gfx942,gfx1100` for other GPUs.
# It puts a toolkit in the place of NVIDIA's whose nvcc runs HIP's compiler.
HIP_ARCH ?= @GPUS@

ifndef HIPIFY_TOOLKIT
  hipify_compat := $(abspath $(dir $(lastword $(MAKEFILE_LIST))))
  export HIPIFY_TOOLKIT := $(hipify_compat)/toolkit
  ifneq ($(shell bash '$(hipify_compat)/scripts/setup.sh' '$(HIPIFY_TOOLKIT)' '$(HIP_ARCH)' >/dev/null && echo done),done)
    $(error cannot build for AMD)
  endif
  export PATH := $(HIPIFY_TOOLKIT)/bin:$(PATH)
endif

$(foreach name,@FOLDER_VARIABLES@ $(HIPIFY_TOOLKIT_VARIABLES),$(eval override $(name) := $(HIPIFY_TOOLKIT)))
$(foreach name,$(HIPIFY_NVCC_VARIABLES),$(eval override $(name) := $(HIPIFY_TOOLKIT)/bin/nvcc))

# The Makefile that includes this one may still ask for its own name.
MAKEFILE_LIST := $(filter-out $(lastword $(MAKEFILE_LIST)),$(MAKEFILE_LIST))
