#include "runtime/proviso.h"

bool pv_worth_retrying(const struct pv_report *report)
{
    return report->status >= PV_NO_JSON && report->status <= PV_RULE && !report->is_final;
}
