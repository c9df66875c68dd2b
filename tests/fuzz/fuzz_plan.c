/* Any bytes as a plan file. */
#include "fuzz/fuzz.h"

#include "store/plan_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Label path = fuzz_file(data, size);
    PlanFile file;
    Error error = {0};
    if (!plan_file_open(&file, path.text, &error))
        fuzz_check_refusal(&error);
    plan_file_close(&file);
    unlink(path.text);
    return 0;
}
