// Command driver makes one call with the client in client.go, which the suite generates beside it.
// It prints the response as the generated types hold it, so whatever they cannot hold is missing.
//
// Usage: driver URL NAMESPACE create DOMAIN | replace DOMAIN GENERATION | delete
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"log"
	"os"
	"strconv"
)

const name = "generated"

func main() {
	ctx := context.Background()
	client := must(NewClientWithResponses(os.Args[1]))
	namespace := os.Args[2]
	var response struct {
		Status   int      `json:"status"`
		Instance *GitLab  `json:"instance"`
		Problem  *Problem `json:"problem"`
	}
	switch os.Args[3] {
	case "create":
		body := GitLab{Name: new(name), Domain: &os.Args[4], Labels: &map[string]string{"made-by": "generator"}}
		result := must(client.CreateGitlabWithResponse(ctx, namespace, nil, body))
		response.Status = result.StatusCode()
		response.Instance = result.JSON201
		response.Problem = cmp.Or(result.ApplicationproblemJSON422, result.ApplicationproblemJSON409)
	case "replace":
		body := *must(client.GetGitlabWithResponse(ctx, namespace, name, nil)).JSON200
		body.Domain = &os.Args[4]
		body.Generation = new(must(strconv.ParseInt(os.Args[5], 10, 64)))
		result := must(client.UpdateGitlabWithResponse(ctx, namespace, name, nil, body))
		response.Status = result.StatusCode()
		response.Instance = result.JSON200
		response.Problem = cmp.Or(result.ApplicationproblemJSON422, result.ApplicationproblemJSON409)
	case "delete":
		result := must(client.DeleteGitlabWithResponse(ctx, namespace, name, nil))
		response.Status = result.StatusCode()
		response.Problem = result.ApplicationproblemJSON404
	}
	must(os.Stdout.Write(must(json.Marshal(response))))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
