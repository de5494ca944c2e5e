package kube

import "k8s.io/apimachinery/pkg/runtime/schema"

// The resources that Bridge uses besides those in package kind.
var (
	Namespaces      = newV1Resource("", "namespaces")
	Secrets         = newV1Resource("", "secrets")
	ConfigMaps      = newV1Resource("", "configmaps")
	ServiceAccounts = newV1Resource("", "serviceaccounts")
	Events          = newV1Resource("", "events")
	Pods            = newV1Resource("", "pods")
	VolumeClaims    = newV1Resource("", "persistentvolumeclaims")
	Deployments     = newV1Resource("apps", "deployments")
	StatefulSets    = newV1Resource("apps", "statefulsets")
	Jobs            = newV1Resource("batch", "jobs")
	CronJobs        = newV1Resource("batch", "cronjobs")
	CRDs            = newV1Resource("apiextensions.k8s.io", "customresourcedefinitions")
	Gateways        = newV1Resource("gateway.networking.k8s.io", "gateways")
	GatewayClasses  = newV1Resource("gateway.networking.k8s.io", "gatewayclasses")
	Issuers         = newV1Resource("cert-manager.io", "issuers")
	ClusterIssuers  = newV1Resource("cert-manager.io", "clusterissuers")
)

func newV1Resource(group, resource string) schema.GroupVersionResource {
	return schema.GroupVersionResource{Group: group, Version: "v1", Resource: resource}
}
