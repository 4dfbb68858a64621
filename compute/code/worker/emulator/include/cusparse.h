// cuSPARSE, which the emulator lacks. A program is refused when it reaches one of these calls.
#pragma once

#include "cuComplex.h"
#include "library_types.h"
#include "speedlab_host.h"

// NOLINTBEGIN(readability-identifier-naming): the names are CUDA's.
#define CUSPARSE_H_
#define CUSPARSEAPI

using cusparseHandle_t = struct cusparseContext*;
using cusparseMatDescr_t = struct cusparseMatDescr*;
using cusparseSpMatDescr_t = struct cusparseSpMatDescr*;
using cusparseDnMatDescr_t = struct cusparseDnMatDescr*;
using cusparseDnVecDescr_t = struct cusparseDnVecDescr*;

enum cusparseStatus_t {
  CUSPARSE_STATUS_SUCCESS = 0,
  CUSPARSE_STATUS_NOT_INITIALIZED = 1,
  CUSPARSE_STATUS_ALLOC_FAILED = 2,
  CUSPARSE_STATUS_INVALID_VALUE = 3,
  CUSPARSE_STATUS_ARCH_MISMATCH = 4,
  CUSPARSE_STATUS_MAPPING_ERROR = 5,
  CUSPARSE_STATUS_EXECUTION_FAILED = 6,
  CUSPARSE_STATUS_INTERNAL_ERROR = 7,
  CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED = 8,
  CUSPARSE_STATUS_ZERO_PIVOT = 9,
  CUSPARSE_STATUS_NOT_SUPPORTED = 10,
  CUSPARSE_STATUS_INSUFFICIENT_RESOURCES = 11
};

enum cusparseOperation_t {
  CUSPARSE_OPERATION_NON_TRANSPOSE = 0,
  CUSPARSE_OPERATION_TRANSPOSE = 1,
  CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE = 2
};

enum cusparseMatrixType_t {
  CUSPARSE_MATRIX_TYPE_GENERAL = 0,
  CUSPARSE_MATRIX_TYPE_SYMMETRIC = 1,
  CUSPARSE_MATRIX_TYPE_HERMITIAN = 2,
  CUSPARSE_MATRIX_TYPE_TRIANGULAR = 3
};

enum cusparseIndexBase_t { CUSPARSE_INDEX_BASE_ZERO = 0, CUSPARSE_INDEX_BASE_ONE = 1 };

enum cusparseIndexType_t { CUSPARSE_INDEX_16U = 1, CUSPARSE_INDEX_32I = 2, CUSPARSE_INDEX_64I = 3 };

enum cusparseDirection_t { CUSPARSE_DIRECTION_ROW = 0, CUSPARSE_DIRECTION_COLUMN = 1 };

enum cusparseOrder_t { CUSPARSE_ORDER_COL = 1, CUSPARSE_ORDER_ROW = 2 };

enum cusparseSpMVAlg_t {
  CUSPARSE_SPMV_ALG_DEFAULT = 0,
  CUSPARSE_SPMV_CSR_ALG1 = 2,
  CUSPARSE_SPMV_CSR_ALG2 = 3,
  CUSPARSE_SPMV_COO_ALG1 = 1,
  CUSPARSE_SPMV_COO_ALG2 = 4,
  CUSPARSE_SPMV_SELL_ALG1 = 5,
  CUSPARSE_SPMV_BSR_ALG1 = 6
};

enum cusparseSpMMAlg_t {
  CUSPARSE_SPMM_ALG_DEFAULT = 0,
  CUSPARSE_SPMM_COO_ALG1 = 1,
  CUSPARSE_SPMM_COO_ALG2 = 2,
  CUSPARSE_SPMM_COO_ALG3 = 3,
  CUSPARSE_SPMM_COO_ALG4 = 5,
  CUSPARSE_SPMM_CSR_ALG1 = 4,
  CUSPARSE_SPMM_CSR_ALG2 = 6,
  CUSPARSE_SPMM_CSR_ALG3 = 12,
  CUSPARSE_SPMM_BLOCKED_ELL_ALG1 = 13,
  CUSPARSE_SPMM_BSR_ALG1 = 14
};

SPEEDLAB_REFUSED(const char*, cusparseGetErrorName, "cuSPARSE")
SPEEDLAB_REFUSED(const char*, cusparseGetErrorString, "cuSPARSE")

#define SPEEDLAB_CUSPARSE_CALL(name) SPEEDLAB_REFUSED(cusparseStatus_t, name, "cuSPARSE")
SPEEDLAB_CUSPARSE_CALL(cusparseCreate)
SPEEDLAB_CUSPARSE_CALL(cusparseDestroy)
SPEEDLAB_CUSPARSE_CALL(cusparseSetStream)
SPEEDLAB_CUSPARSE_CALL(cusparseCreateMatDescr)
SPEEDLAB_CUSPARSE_CALL(cusparseDestroyMatDescr)
SPEEDLAB_CUSPARSE_CALL(cusparseSetMatType)
SPEEDLAB_CUSPARSE_CALL(cusparseSetMatIndexBase)
SPEEDLAB_CUSPARSE_CALL(cusparseCreateCsr)
SPEEDLAB_CUSPARSE_CALL(cusparseCreateCsc)
SPEEDLAB_CUSPARSE_CALL(cusparseCreateCoo)
SPEEDLAB_CUSPARSE_CALL(cusparseCreateDnVec)
SPEEDLAB_CUSPARSE_CALL(cusparseCreateDnMat)
SPEEDLAB_CUSPARSE_CALL(cusparseDestroySpMat)
SPEEDLAB_CUSPARSE_CALL(cusparseDestroyDnVec)
SPEEDLAB_CUSPARSE_CALL(cusparseDestroyDnMat)
SPEEDLAB_CUSPARSE_CALL(cusparseSpMV)
SPEEDLAB_CUSPARSE_CALL(cusparseSpMV_bufferSize)
SPEEDLAB_CUSPARSE_CALL(cusparseSpMM)
SPEEDLAB_CUSPARSE_CALL(cusparseSpMM_bufferSize)
SPEEDLAB_CUSPARSE_CALL(cusparseSnnz)
SPEEDLAB_CUSPARSE_CALL(cusparseDnnz)
SPEEDLAB_CUSPARSE_CALL(cusparseXcoo2csr)
SPEEDLAB_CUSPARSE_CALL(cusparseXcsr2coo)
#undef SPEEDLAB_CUSPARSE_CALL
// NOLINTEND(readability-identifier-naming)
