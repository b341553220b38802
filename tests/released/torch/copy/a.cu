cudaStream_t stream;
