package credential_test

import (
	"fmt"
	"testing"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
)

// BenchmarkServe does what a list does for each of its objects, on about 3 kB of chart values.
func BenchmarkServe(b *testing.B) {
	passwords := map[string]any{"references": jsonvalue.Map{"secret": "pg", "key": "password"}, "inline": secret}
	for name, password := range passwords {
		values := jsonvalue.Map{
			"psql": jsonvalue.Map{"host": "db.example.com", "password": password},
			"runners": jsonvalue.Map{
				"config": "[[runners]]\n  name = \"a\"\n  [runners.kubernetes]\n    image = \"ubuntu:24.04\"\n",
			},
		}
		for number := range 10 {
			values[fmt.Sprint("component", number)] = jsonvalue.Map{
				"enabled": true, "minReplicas": int64(2),
				"authToken": jsonvalue.Map{"secret": "gitlab-shell-secret", "key": "token"},
				"image":     jsonvalue.Map{"repository": "registry.example.com/gitlab-org/build", "tag": "v19.2.0"},
				"resources": jsonvalue.Map{"requests": jsonvalue.Map{"cpu": "500m", "memory": "2Gi"}},
				"env":       []any{jsonvalue.Map{"name": "ENDPOINT", "value": "https://kas.example.com:8150"}},
			}
		}
		status := jsonvalue.Map{"phase": "Preparing", "conditions": []any{
			jsonvalue.Map{
				"type": "Available", "reason": "WorkloadsNotReady",
				"message": "Deployment prod-webservice-default is not ready",
			},
		}}
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				var secrets []string
				_, matches := credential.Mask(values)
				for _, match := range matches {
					secrets = append(secrets, match.Secrets...)
				}
				credential.NewRedactor(secrets).RedactStatus(status)
			}
		})
	}
}
