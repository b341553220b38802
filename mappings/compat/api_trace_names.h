/* rocTX cannot give an object a name, and needs no setting up. The arguments are still evaluated. */
#ifndef HIPIFY_COMPAT_API_TRACE_NAMES_H
#define HIPIFY_COMPAT_API_TRACE_NAMES_H

static __inline__ void hipify_trace_nothing(const void* unused) { (void)unused; }

/* Each begins with a function's name, so that `::` may stand before it. */
#define HIPIFY_TRACE_NAME(object, name) hipify_trace_nothing(((void)(object), (const void*)(name)))
#define HIPIFY_TRACE_NAME_IN(domain, object, name) hipify_trace_nothing(((void)(domain), (void)(object), (const void*)(name)))

#endif
