#pragma once

namespace speedlab {

/// The far end of an OpenClLink: obeys the orders on stream 3 until that closes.
void serve_steps();

}  // namespace speedlab
