// Package roundtrips counts Bridge's requests to the API server, and tests that its caches never serve stale data.
package roundtrips
