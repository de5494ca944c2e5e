// Package agreement tests that Bridge and the API server accept and reject the same bodies, with errors at the same
// fields. The bodies are generated from the CRDs and then mutated (V1, V2). BRIDGE_AGREEMENT_CASES sets the number
// of bodies, and BRIDGE_SEED sets the random seed.
package agreement
