// Follows viewer-request.js in a stack with several regions. DNS takes a minute to drop a failed region, and until
// then CloudFront asks a second one. The group is made here because a fixed one would forbid the forms' POST.
function failOver(request) {
    if (request.method === 'GET' || request.method === 'HEAD') {
        cf.createRequestOriginGroup({
            originIds: [{ originId: 'nearest' }, { originId: 'second' }],
            failoverCriteria: { statusCodes: [500, 502, 503, 504] }
        });
    }
}
