// Stands in for the HIP runtime: it saves each bundle that is registered, as registered.0, registered.1, ...
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct wrapper {
    uint32_t magic, version;
    const char *bundle;
};

static uint64_t number(const char *at) {
    uint64_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

static uint64_t size_of(const char *bundle) {
    if (!memcmp(bundle, "CCOB", 4))
        return bundle[4] == 2 ? (uint32_t)number(bundle + 8) : number(bundle + 8);
    uint64_t end = 0;
    const char *entry = bundle + 32;
    for (uint64_t left = number(bundle + 24); left; left--, entry += 24 + number(entry + 16))
        if (number(entry) + number(entry + 8) > end)
            end = number(entry) + number(entry + 8);
    return end;
}

void *__hipRegisterFatBinary(const struct wrapper *wrapper) {
    static int count;
    char name[32];
    snprintf(name, sizeof name, "registered.%d", count++);
    FILE *file = fopen(name, "wb");
    fwrite(wrapper->bundle, 1, size_of(wrapper->bundle), file);
    fclose(file);
    return &count;
}

void __hipUnregisterFatBinary(void) {}
void __hipRegisterFunction(void) {}
void __hipRegisterVar(void) {}
void __hipRegisterManagedVar(void) {}
void __hipRegisterSurface(void) {}
void __hipRegisterTexture(void) {}
void __hipPopCallConfiguration(void) {}
void hipLaunchKernel(void) {}
