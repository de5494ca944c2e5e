package faults_test

import (
	"debug/buildinfo"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
)

var _ = It("On Linux, the owner look-up uses netlink and links no gopsutil", Label("L3"), func() {
	Expect(Must(buildinfo.ReadFile(GetBinaryPath())).Deps).To(SatisfyAll(
		ContainElement(HaveField("Path", HaveSuffix("/netlink"))),
		Not(ContainElement(HaveField("Path", ContainSubstring("gopsutil")))),
	))
})
