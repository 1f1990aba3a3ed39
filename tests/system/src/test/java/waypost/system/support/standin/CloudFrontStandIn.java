package waypost.system.support.standin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import waypost.core.http.Reply;
import waypost.core.http.Request;
import waypost.core.json.Json;
import waypost.core.storage.Tokens;

/**
 * CloudFront's tenant calls and ACM's two, on the wire, with the paths, shapes, statuses and error codes of their API
 * models. What takes time on AWS happens when the test calls {@link #settle}.
 */
public final class CloudFrontStandIn extends LoopbackServer {
    public static final String DISTRIBUTION = "E2EXAMPLE";
    public static final String GROUP = "cg_example";

    private static final Pattern CALL = Pattern.compile("/2020-05-31/([a-z-]+)/?(.*)");

    private static final class Tenant {
        String id;
        String name;
        String domain;
        boolean enabled;
        boolean deployed;
        String requested;
        String attached;
        int etag;
    }

    public static final class Certificate {
        public String status = "pending-validation";
        public Instant notAfter;
        private boolean managed = true;
    }

    public final Set<String> pointingHere = new HashSet<>();
    public final Set<String> heldElsewhere = new HashSet<>();
    public final Map<String, Certificate> certificates = new LinkedHashMap<>();
    public int tenantQuota = 10_000;
    public int certificateRequests;
    public int calls;

    /** Asked before and after each call; true makes the caller see a failure. */
    public BooleanSupplier fails = () -> false;

    private final List<Tenant> tenants = new ArrayList<>();
    private final Clock clock;

    public CloudFrontStandIn(Clock clock) {
        this.clock = clock;
    }

    public synchronized List<String> tenantDomains() {
        return tenants.stream().map(tenant -> tenant.domain).toList();
    }

    public synchronized boolean serves(String domain) {
        return tenants.stream().anyMatch(tenant -> tenant.domain.equals(domain) && tenant.enabled && isActive(tenant));
    }

    /** Does what an operator might in AWS's console, and gives the certificate's ARN. */
    public synchronized String attachOwnCertificate(String domain, Instant notAfter) {
        Certificate own = new Certificate();
        own.status = "issued";
        own.notAfter = notAfter;
        own.managed = false;
        String arn = add(own);
        tenants.stream().filter(tenant -> tenant.domain.equals(domain)).forEach(tenant -> tenant.attached = arn);
        return arn;
    }

    /** Finishes deployments, and issues the pending certificates of domains that point here. */
    public synchronized void settle() {
        for (Tenant tenant : tenants) {
            tenant.deployed = true;
            Certificate certificate = certificates.get(tenant.requested);
            if (certificate != null
                    && certificate.status.equals("pending-validation")
                    && pointingHere.contains(tenant.domain)) {
                certificate.status = "issued";
                certificate.notAfter = clock.instant().plus(Duration.ofDays(198));
                tenant.etag++;
            }
        }
    }

    @Override
    protected Reply answer(Request request) {
        calls++;
        boolean isAcm = request.header("x-amz-target").isPresent();
        Reply failure = isAcm ? acmError("InjectedFault") : error(400, "InjectedFault", "");
        if (fails.getAsBoolean()) {
            return failure;
        }
        Reply reply = isAcm ? acm(request) : cloudFront(request);
        return fails.getAsBoolean() ? failure : reply;
    }

    private Reply cloudFront(Request request) {
        Matcher call = CALL.matcher(request.path());
        assertThat(call.matches()).isTrue();
        String xml = new String(request.body(), UTF_8);
        String action = request.method() + " " + call.group(1);
        if (action.equals("POST distribution-tenant")) {
            return create(xml);
        }
        String identifier = call.group(2).isEmpty() ? field(xml, "Identifier") : call.group(2);
        // Only reads take a name in place of the id.
        boolean changes = Set.of("PUT", "DELETE").contains(request.method());
        Tenant tenant = tenants.stream()
                .filter(t -> t.id.equals(identifier) || (!changes && t.name.equals(identifier)))
                .findFirst()
                .orElse(null);
        if (tenant == null) {
            return error(404, "EntityNotFound", "");
        }
        if (changes && !request.header("if-match").equals(Optional.of("E" + tenant.etag))) {
            return error(412, "PreconditionFailed", "");
        }
        return switch (action) {
            case "GET distribution-tenant" -> show(200, tenant);
            case "PUT distribution-tenant" -> update(tenant, xml);
            case "DELETE distribution-tenant" ->
                !tenant.enabled && tenant.deployed && tenants.remove(tenant)
                        ? Reply.empty(204)
                        : error(409, "ResourceNotDisabled", "");
            case "GET managed-certificate" ->
                certificates.containsKey(tenant.requested)
                        ? xml(
                                200,
                                tag(
                                        "ManagedCertificateDetails",
                                        tag("CertificateArn", tenant.requested)
                                                + tag("CertificateStatus", certificates.get(tenant.requested).status)))
                        : error(404, "EntityNotFound", "");
            case "POST verify-dns-configuration" ->
                xml(
                        200,
                        tag(
                                "VerifyDnsConfigurationResult",
                                tag(
                                        "DnsConfigurationList",
                                        tag(
                                                "DnsConfiguration",
                                                tag("Domain", tenant.domain)
                                                        + tag(
                                                                "Status",
                                                                (pointingHere.contains(tenant.domain) ? "" : "in")
                                                                        + "valid-configuration")))));
            default -> error(400, "UnknownOperation", action);
        };
    }

    private Reply create(String xml) {
        Tenant tenant = new Tenant();
        tenant.id = Tokens.id("dt");
        tenant.name = field(xml, "Name");
        tenant.domain = field(xml, "Domain");
        tenant.enabled = "true".equals(field(xml, "Enabled"));
        if (!DISTRIBUTION.equals(field(xml, "DistributionId")) || !GROUP.equals(field(xml, "ConnectionGroupId"))) {
            return error(404, "EntityNotFound", "");
        }
        if (!tenant.name.matches("[a-zA-Z0-9][a-zA-Z0-9.-]{1,126}[a-zA-Z0-9]")
                || !"cloudfront".equals(field(xml, "ValidationTokenHost"))) {
            return error(400, "InvalidArgument", "");
        }
        if (tenants.stream().anyMatch(other -> other.name.equals(tenant.name))) {
            return error(409, "EntityAlreadyExists", "");
        }
        if (heldElsewhere.contains(tenant.domain) || tenantDomains().contains(tenant.domain)) {
            return error(409, "CNAMEAlreadyExists", "");
        }
        if (tenants.size() >= tenantQuota) {
            return error(400, "EntityLimitExceeded", "");
        }
        if (!pointingHere.contains(tenant.domain)) {
            return error(400, "InvalidArgument", "Could not verify Domain Name ownership.");
        }
        requestCertificate(tenant);
        tenants.add(tenant);
        return show(201, tenant);
    }

    /** The model does not say that an update keeps what it leaves out, so this one does not. */
    private Reply update(Tenant tenant, String xml) {
        String arn = field(xml, "Arn");
        boolean requests = field(xml, "ValidationTokenHost") != null;
        if (!tenant.domain.equals(field(xml, "Domain"))
                || (arn != null && !arn.equals(tenant.attached) && !hasStatus(arn, "issued"))
                || (requests && hasStatus(tenant.requested, "pending-validation"))) {
            return error(400, "InvalidArgument", "");
        }
        if (requests) {
            requestCertificate(tenant);
        }
        tenant.attached = arn;
        tenant.enabled = "true".equals(field(xml, "Enabled"));
        tenant.deployed = false;
        tenant.etag++;
        return show(200, tenant);
    }

    private Reply acm(Request request) {
        String arn = Json.read(new String(request.body(), UTF_8), JsonNode.class)
                .path("CertificateArn")
                .asText();
        Certificate certificate = certificates.get(arn);
        if (certificate == null || !request.headers().get("authorization").contains("/us-east-1/acm/")) {
            return acmError("ResourceNotFoundException");
        }
        if (request.headers().get("x-amz-target").equals("CertificateManager.DescribeCertificate")) {
            return acmReply(200, Map.of("Certificate", detailOf(certificate)));
        }
        if (tenants.stream().anyMatch(tenant -> arn.equals(tenant.attached))) {
            return acmError("ResourceInUseException");
        }
        certificates.remove(arn);
        return acmReply(200, Map.of());
    }

    private static Map<String, Object> detailOf(Certificate certificate) {
        Map<String, Object> detail = new LinkedHashMap<>();
        detail.put("Status", certificate.status.toUpperCase(Locale.ROOT).replace('-', '_'));
        if (certificate.notAfter != null) {
            detail.put("NotAfter", certificate.notAfter.getEpochSecond());
        }
        if (certificate.managed) {
            detail.put("ManagedBy", "CLOUDFRONT");
        }
        return detail;
    }

    private void requestCertificate(Tenant tenant) {
        certificateRequests++;
        tenant.requested = add(new Certificate());
    }

    private String add(Certificate certificate) {
        String arn = "arn:aws:acm:us-east-1:123456789012:certificate/" + UUID.randomUUID();
        certificates.put(arn, certificate);
        return arn;
    }

    private boolean hasStatus(String arn, String status) {
        return certificates.containsKey(arn) && certificates.get(arn).status.equals(status);
    }

    private boolean isActive(Tenant tenant) {
        return tenant.deployed && hasStatus(tenant.attached, "issued");
    }

    private Reply show(int status, Tenant tenant) {
        String domain = tag("Domain", tenant.domain) + tag("Status", isActive(tenant) ? "active" : "inactive");
        return xml(
                        status,
                        tag(
                                "DistributionTenant",
                                tag("Id", tenant.id)
                                        + tag("DistributionId", DISTRIBUTION)
                                        + tag("Name", tenant.name)
                                        + tag("Domains", tag("member", domain))
                                        + (tenant.attached == null
                                                ? ""
                                                : tag(
                                                        "Customizations",
                                                        tag("Certificate", tag("Arn", tenant.attached))))
                                        + tag("ConnectionGroupId", GROUP)
                                        + tag("Enabled", tenant.enabled)
                                        + tag("Status", tenant.deployed ? "Deployed" : "InProgress")))
                .withHeader("etag", "E" + tenant.etag);
    }

    private static String field(String xml, String name) {
        Matcher element = Pattern.compile("<" + name + ">([^<]*)<").matcher(xml);
        return element.find() ? element.group(1) : null;
    }

    private static String tag(String name, Object content) {
        return "<" + name + ">" + content + "</" + name + ">";
    }

    private static Reply xml(int status, String body) {
        return Reply.of(status, "text/xml", body);
    }

    private static Reply error(int status, String code, String message) {
        return xml(status, tag("ErrorResponse", tag("Error", tag("Code", code) + tag("Message", message))));
    }

    private static Reply acmReply(int status, Object body) {
        return Reply.of(status, "application/x-amz-json-1.1", Json.write(body));
    }

    private static Reply acmError(String code) {
        return acmReply(400, Map.of("__type", code));
    }
}
