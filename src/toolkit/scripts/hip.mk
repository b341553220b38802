# Builds a CUDA project for AMD: `make USE_HIP=1`, and `HIP_ARCH=gfx942,gfx1100` for other GPUs.
# It puts a toolkit in the place of NVIDIA's whose nvcc runs HIP's compiler.
HIP_ARCH ?= @GPUS@

hipify_quote = '$(subst ','\'',$1)'
hipify_compat := $(abspath $(dir $(lastword $(MAKEFILE_LIST))))

ifndef HIPIFY_TOOLKIT
  export HIPIFY_TOOLKIT := $(hipify_compat)/toolkit
  # Recipes do not quote the toolkit's folder, so it must have no blank.
  ifneq ($(words $(HIPIFY_TOOLKIT)),1)
    hipify_key := $(firstword $(shell printf %s $(call hipify_quote,$(hipify_compat)) | sha256sum))
    HIPIFY_TOOLKIT := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/hipify-rs/kept-$(hipify_key)
  endif
  ifneq ($(words $(HIPIFY_TOOLKIT)),1)
    $(error cannot build for AMD in a folder with a blank in its path; set XDG_CACHE_HOME to one without)
  endif
  hipify_said := $(shell bash $(call hipify_quote,$(hipify_compat)/scripts/setup.sh) \
    $(call hipify_quote,$(HIPIFY_TOOLKIT)) $(call hipify_quote,$(HIP_ARCH)) && echo done)
  ifneq ($(lastword $(hipify_said)),done)
    $(error cannot build for AMD)
  endif
  export PATH := $(HIPIFY_TOOLKIT)/bin:$(PATH)

  # These serve a host compiler that the toolkit has no program for, such as clang++ or /usr/bin/g++.
  hipify_headers := $(HIPIFY_TOOLKIT)/include$(addprefix :,$(filter /%,$(hipify_said)))
  export C_INCLUDE_PATH := $(hipify_headers)$(if $(C_INCLUDE_PATH),:$(C_INCLUDE_PATH))
  export CPLUS_INCLUDE_PATH := $(hipify_headers)$(if $(CPLUS_INCLUDE_PATH),:$(CPLUS_INCLUDE_PATH))
  export LIBRARY_PATH := $(HIPIFY_TOOLKIT)/lib64$(if $(LIBRARY_PATH),:$(LIBRARY_PATH))

  # Before 4.4, Make does not give the new PATH to $(shell), where a Makefile may look for nvcc.
  ifeq ($(filter shell-export,$(.FEATURES)),)
    hipify_shell_flags := $(or $(.SHELLFLAGS),-c)
    .SHELLFLAGS = $(HIPIFY_TOOLKIT)/with_path.sh $(HIPIFY_TOOLKIT)/bin $(SHELL) $(hipify_shell_flags)
  endif
endif

# A variable with a relative value names a folder of the project's own, whatever it is called.
$(foreach name,$(filter-out $(HIPIFY_OWN_VARIABLES),@FOLDER_VARIABLES@ $(HIPIFY_TOOLKIT_VARIABLES)),\
  $(if $(filter /% ~%,$(firstword $($(name)) /)),$(eval override $(name) := $$(HIPIFY_TOOLKIT))))
$(foreach name,$(HIPIFY_OWN_VARIABLES),$(if $(filter $(HIPIFY_TOOLKIT),$($(name))),$(eval override undefine $(name))))
$(foreach name,$(HIPIFY_NVCC_VARIABLES),$(eval override $(name) := $$(HIPIFY_TOOLKIT)/bin/nvcc))

# The Makefile that includes this one may still ask for its own name.
MAKEFILE_LIST := $(filter-out $(lastword $(MAKEFILE_LIST)),$(MAKEFILE_LIST))
