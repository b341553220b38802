# Relocatable device code in a library, linked by the host compiler.
CUDA_HOME ?= /usr/local/cuda
NVCC = $(CUDA_HOME)/bin/nvcc
LIBS = cudart_static cudadevrt
GPU = 8.0

app: main.o device.o linked.o libsum.a
	g++ -o $@ $^ -L$(CUDA_HOME)/lib64 $(LIBS:%=-l%)
linked.o: libsum.a
	$(NVCC) -arch=sm_$(subst .,,$(GPU)) -dlink $< -o $@
libsum.a: sum.o scale.o
	$(NVCC) -lib $^ -o $@
%.o: %.cu
	$(NVCC) -arch=sm_$(subst .,,$(GPU)) -Xcompiler -Wall,-O2 -Iinclude -DSCALE=2,OFFSET=0 -MMD -dc $<
%.o: %.cpp
	g++ -std=c++17 -Wall -Werror -Iinclude -I/usr/local/cuda/include -c $<
%.o: %.c
	gcc -Iinclude -I/usr/local/cuda/include -c $<

-include $(wildcard *.d)
