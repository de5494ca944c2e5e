package decode_test

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"kubectl-bridge/pkg/decode"
	"kubectl-bridge/pkg/openapi"
)

func TestReserveNodes(t *testing.T) {
	for _, test := range []struct {
		name, mediaType, firstBody, secondBody string
		isBlockingExpected                     bool
	}{
		{"a small body after the largest", openapi.JSON, formatList(decode.MaxNodes), formatList(400), false},
		{"two bodies within the budget", openapi.JSON, formatList(8000), formatList(8000), false},
		{"two bodies over the budget", openapi.JSON, formatList(15_000), formatList(15_000), true},
		{"a long string", openapi.JSON, formatList(15_000), `"` + strings.Repeat("x", 600_000) + `"`, true},
		{"a string of many lines", openapi.JSON, formatList(15_000), `"` + strings.Repeat(`\n`, 15_000) + `"`, true},
		{"aliases", openapi.YAML, formatList(15_000), "a: &a [1]\nb: *a", true},
	} {
		synctest.Test(t, func(t *testing.T) {
			budget := decode.NewBudget()
			release, err := budget.ReserveNodes(t.Context(), test.mediaType, []byte(test.firstBody))
			if err != nil {
				t.Fatal(err)
			}
			isBlocked := func() bool {
				ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
				defer cancel()
				_, err := budget.ReserveNodes(ctx, test.mediaType, []byte(test.secondBody))
				return err != nil
			}
			if actual := isBlocked(); actual != test.isBlockingExpected {
				t.Errorf("%s: blocking is %t, expected %t", test.name, actual, test.isBlockingExpected)
			}
			release()
			if isBlocked() {
				t.Errorf("%s: the second reservation blocks after the first was released", test.name)
			}
		})
	}
}

func TestReserveBytes(t *testing.T) {
	for length, expected := range map[int64]int{decode.MaxBytes: 4, -1: 4, decode.MaxBytes / 2: 8, 3000: 2000} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			budget := decode.NewBudget()
			reservationCount := 0
			for range 2000 {
				if _, err := budget.ReserveBytes(ctx, length); err == nil {
					reservationCount++
				}
			}
			if reservationCount != expected {
				t.Errorf("length %d: %d of 2000 reservations succeeded, expected %d", length, reservationCount, expected)
			}
		})
	}
}
